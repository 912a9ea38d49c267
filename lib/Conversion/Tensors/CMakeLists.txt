add_sysy_library(SysYTensors
  IsolateTensors.cpp
  LinalgToLoops.cpp
  TensorsToLinalg.cpp)
