add_sysy_library(SysYStructure
  HoistAllocas.cpp
  PromoteScalars.cpp
  RemoveDeadCode.cpp
  SetTuning.cpp
  Simplify.cpp
  SplitRecords.cpp
  WhileToFor.cpp)
