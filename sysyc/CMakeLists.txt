set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report.html)
file(READ report.html page)
file(GENERATE OUTPUT report.html.inc CONTENT "R\"html(${page})html\"")

add_sysy_objects(sysyc-main Compilation.cpp HtmlReport.cpp Options.cpp sysyc.cpp)
target_include_directories(sysyc-main PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(sysyc-main PRIVATE SYSY_VERSION="${PROJECT_VERSION}")

# The twin on the shared libraries, which plugins need.
add_executable(sysyc-shared)
target_link_libraries(sysyc-shared PRIVATE sysyc-main SysY SysYOptions)
set_target_properties(sysyc-shared PROPERTIES OUTPUT_NAME sysyc
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)

add_executable(sysyc)
add_dependencies(sysyc sysyc-shared)
target_link_libraries(sysyc PRIVATE sysyc-main SysYOptions)
if(NOT SYSY_STATIC_DRIVER)
  target_link_libraries(sysyc PRIVATE SysY)
  return()
endif()

# Loading the shared libraries takes longer than a small compile. MLIR's own
# static targets depend on the shared LLVM, so the archives are named directly.
file(GLOB archives
  ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
get_property(libraries GLOBAL PROPERTY SYSY_LIBRARIES)
target_link_libraries(sysyc PRIVATE ${libraries} ${archives} z zstd)
target_link_options(sysyc PRIVATE -no-pie -static-libstdc++ -static-libgcc
  LINKER:--gc-sections)
