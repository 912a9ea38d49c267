# The functions that declare the project's generated headers, libraries and tools.

include(TableGen)
include(AddLLVM)
include(AddMLIR)

include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS}
  ${PROJECT_BINARY_DIR}/include)
include_directories(${PROJECT_SOURCE_DIR}/include)

# What all C++ of the project is compiled and linked with.
add_library(SysYOptions INTERFACE)
target_compile_options(SysYOptions INTERFACE
  -fno-exceptions -fno-semantic-interposition -ffunction-sections
  -Wall -Wextra -Wno-unused-parameter
  # GCC takes the copy of an empty std::optional for a read.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
# MLIR's headers call functions that only a build with assertions has.
if(NOT LLVM_ENABLE_ASSERTIONS)
  target_compile_definitions(SysYOptions INTERFACE NDEBUG)
endif()
target_link_options(SysYOptions INTERFACE
  -fuse-ld=lld -B${LLVM_TOOLS_BINARY_DIR})

# Stands for every generated header.
add_custom_target(SysYHeaders)

# Parsing MLIR's headers is most of the cost of a source file, so do it once.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(SysYPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(SysYPrecompiled PRIVATE SysYOptions)
target_precompile_headers(SysYPrecompiled PRIVATE
  ${PROJECT_SOURCE_DIR}/include/sysy/Support/TraitIDs.h
  ${PROJECT_SOURCE_DIR}/lib/Precompiled.h)

# add_sysy_tablegen(<file.td> <output> <flags> [<output> <flags>]...)
# Each <flags> is one string of mlir-tblgen options.
function(add_sysy_tablegen source)
  set(LLVM_TARGET_DEFINITIONS ${source})
  while(ARGN)
    list(POP_FRONT ARGN output flags)
    separate_arguments(flags)
    mlir_tablegen(${output} ${flags})
  endwhile()
  file(RELATIVE_PATH path
    ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  string(MAKE_C_IDENTIFIER ${path} target)
  add_custom_target(${target} DEPENDS ${TABLEGEN_OUTPUT})
  add_dependencies(SysYHeaders ${target})
endfunction()

# Generates Passes.h.inc, with register<group>Passes(), from Passes.td.
function(add_sysy_passes group)
  add_sysy_tablegen(Passes.td Passes.h.inc "-gen-pass-decls -name ${group}")
endfunction()

# add_sysy_objects(<name> <sources>...): C++ that includes MLIR.
function(add_sysy_objects name)
  add_library(${name} OBJECT ${ARGN})
  add_dependencies(${name} SysYHeaders)
  target_link_libraries(${name} PRIVATE SysYOptions)
  target_precompile_headers(${name} REUSE_FROM SysYPrecompiled)
endfunction()

# add_sysy_library(<name> <sources>...): one part of libSysY.
function(add_sysy_library name)
  add_sysy_objects(${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY SYSY_LIBRARIES ${name})
endfunction()

# add_sysy_tool(<name> <sources>...): a program on the shared libraries.
function(add_sysy_tool name)
  add_sysy_objects(${name}-main ${ARGN})
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}-main SysY SysYOptions)
endfunction()
