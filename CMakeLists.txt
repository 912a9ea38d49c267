cmake_minimum_required(VERSION 4.4)

project(SysY VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A SysY compiler on MLIR")

set(oldest_GNU 16)
set(oldest_Clang 22)
foreach(compiler CMAKE_C_COMPILER CMAKE_CXX_COMPILER)
  if(${compiler}_VERSION VERSION_LESS "${oldest_${${compiler}_ID}}")
    message(FATAL_ERROR "SysY needs GCC 16 or clang 22, but ${${compiler}} is "
      "version ${${compiler}_VERSION}")
  endif()
endforeach()

option(SYSY_STATIC_DRIVER "Link sysyc statically, for a fast start" ON)

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "SysY needs MLIR 22, but found ${LLVM_PACKAGE_VERSION}")
endif()

list(APPEND CMAKE_MODULE_PATH
  ${PROJECT_SOURCE_DIR}/cmake ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(AddSysY)

add_subdirectory(include/sysy)
add_subdirectory(runtime)
add_subdirectory(lib)
add_subdirectory(sysy-lsp-server)
add_subdirectory(sysy-opt)
add_subdirectory(sysy-translate)
add_subdirectory(sysyc)
add_subdirectory(test)
add_subdirectory(tools)

include(Install)
