# The installed tree and the Debian package. The tools find each other and the
# runtime by relative paths, so the layout is fixed and the tree can move.

include(CMakePackageConfigHelpers)

set(tools sysy-lsp-server sysy-opt sysy-translate sysyc)
set_target_properties(SysY sysyc-shared ${tools} PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${tools} DESTINATION bin)
install(TARGETS sysyc-shared DESTINATION libexec)
install(TARGETS SysY EXPORT SysYTargets DESTINATION lib
  INCLUDES DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/sysy/runtime DESTINATION lib/sysy)
install(DIRECTORY include/sysy ${PROJECT_BINARY_DIR}/include/sysy
  DESTINATION include FILES_MATCHING
  PATTERN *.h PATTERN *.inc PATTERN *.td PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY bench examples DESTINATION share/sysy)
install(FILES LICENSE DESTINATION share/doc/sysy RENAME copyright)

set(package ${PROJECT_BINARY_DIR}/package)
configure_file(cmake/SysYConfig.cmake.in ${package}/SysYConfig.cmake @ONLY)
write_basic_package_version_file(${package}/SysYConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES ${package}/SysYConfig.cmake ${package}/SysYConfigVersion.cmake
  DESTINATION lib/cmake/SysY)
install(EXPORT SysYTargets NAMESPACE SysY:: DESTINATION lib/cmake/SysY)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sysy)
set(CPACK_PACKAGE_CONTACT "The SysY compiler's authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Compiles SysY to RISC-V, and loads and measures passes of your own.")
# The libraries that the tools load, then the programs that they start.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  libc6 libgcc-s1 libgomp1 libllvm22 libmlir-22 libstdc++6 libzstd1 zlib1g
  gcc gcc-riscv64-linux-gnu libc6-dev libc6-dev-riscv64-cross
  "python3 (>= 3.10)" qemu-user)
# What it takes to build and test a plugin, beside GCC 16 and CMake 4.4.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
  libmlir-22-dev libzstd-dev llvm-22-dev llvm-22-tools
  mlir-22-tools ninja-build zlib1g-dev)
include(CPack)
