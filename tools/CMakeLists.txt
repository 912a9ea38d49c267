set(support ${PROJECT_BINARY_DIR}/lib/sysy)
file(MAKE_DIRECTORY ${support}/python)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sysy_tools
  ${support}/python/sysy_tools SYMBOLIC)
install(DIRECTORY sysy_tools DESTINATION lib/sysy/python
  PATTERN __pycache__ EXCLUDE)

foreach(tool sysy-test sysy-bench sysy-compile-bench sysy-difftest)
  configure_file(launcher.py ${PROJECT_BINARY_DIR}/bin/${tool} COPYONLY)
  install(PROGRAMS launcher.py DESTINATION bin RENAME ${tool})
endforeach()

add_library(icount MODULE icount.c)
set_target_properties(icount PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${support})
install(TARGETS icount DESTINATION lib/sysy)
