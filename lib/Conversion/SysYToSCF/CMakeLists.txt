add_sysy_library(SysYToSCF
  FlattenScopes.cpp
  LowerControlFlow.cpp
  LowerInitializers.cpp
  LowerMemory.cpp
  LowerPutf.cpp
  LowerRecords.cpp
  RestructureExits.cpp)
