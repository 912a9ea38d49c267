# cmake -B build -DCMAKE_PREFIX_PATH=<install>
# cmake --build build --target check

cmake_minimum_required(VERSION 4.4)
project(Strides)

find_package(SysY REQUIRED)
add_sysy_plugin(Strides Strides.cpp)

add_custom_target(check
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -v ${PROJECT_SOURCE_DIR}/test
    -Dbuild=${PROJECT_BINARY_DIR}
    --path=${SYSY_TOOLS_DIR} --path=${LLVM_TOOLS_BINARY_DIR}
  DEPENDS Strides)
