set(hosted formats.c integers.c stack.c threads.c timers.c)
set(flags -O2 -D_GNU_SOURCE -Wall -Wextra -Wno-unused-parameter)
if(CMAKE_COMPILE_WARNING_AS_ERROR)
  list(APPEND flags -Werror)
endif()

# The copy inside the compiler, for --run.
add_library(SysYRuntime OBJECT ${hosted})
target_compile_options(SysYRuntime PRIVATE ${flags})
set_property(GLOBAL APPEND PROPERTY SYSY_LIBRARIES SysYRuntime)

# Builds lib/sysy/runtime/<target>/libsysy.a. The core is one object, so that
# any use of it brings the flush at exit along.
function(add_runtime target compiler)
  cmake_parse_arguments(arg "" "" "FLAGS;CORE;START" ${ARGN})
  set(folder ${PROJECT_BINARY_DIR}/lib/sysy/runtime/${target})
  # Debian's cross compiler knows C23 only by its draft's name.
  set(compile ${compiler} -std=gnu2x ${flags} ${arg_FLAGS} -r -nostdlib -o)
  set(objects ${folder}/core.o)
  set(commands COMMAND ${compile} ${folder}/core.o ${arg_CORE})
  if(arg_START)
    list(APPEND objects ${folder}/start.o)
    list(APPEND commands COMMAND ${compile} ${folder}/start.o ${arg_START})
  endif()
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/libsysy.a
    ${commands}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-ar rcs ${folder}/libsysy.a ${objects}
    COMMAND ${CMAKE_COMMAND} -E rm ${objects}
    DEPENDS ${arg_CORE} ${arg_START} runtime.h sylib.h
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  add_custom_target(runtime-${target} ALL DEPENDS ${folder}/libsysy.a)
endfunction()

add_runtime(host ${CMAKE_C_COMPILER} FLAGS -fPIC
  CORE ${hosted} finish.c START start.c)
find_program(SYSY_RISCV_GCC riscv64-linux-gnu-gcc)
if(SYSY_RISCV_GCC)
  add_runtime(riscv64 ${SYSY_RISCV_GCC} CORE ${hosted} finish.c START start.c)
  add_runtime(riscv32 ${SYSY_RISCV_GCC}
    FLAGS -march=rv32im -mabi=ilp32 -ffreestanding -fno-pic
    CORE integers.c freestanding.c)
else()
  message(WARNING "Without the package gcc-riscv64-linux-gnu there is no "
    "RISC-V runtime: sysyc will write RISC-V assembly, but not link it.")
endif()

configure_file(sylib.h ${PROJECT_BINARY_DIR}/lib/sysy/runtime/sylib.h COPYONLY)
