cmake_minimum_required(VERSION 4.4)
project(Notes)

find_package(SysY REQUIRED)
add_sysy_plugin(Notes Notes.cpp)
