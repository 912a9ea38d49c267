add_sysy_library(SysYPipelines
  Pipelines.cpp)
