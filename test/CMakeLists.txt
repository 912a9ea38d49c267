configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-sysy
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
