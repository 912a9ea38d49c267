add_sysy_library(SysYTransformOps
  TransformOps.cpp)
