add_sysy_library(SysYTransformUtils
  IntBuilder.cpp
  Loops.cpp)
