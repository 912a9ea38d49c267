add_sysy_library(SysYDialect
  SysYAttributes.cpp
  SysYControlFlowOps.cpp
  SysYDialect.cpp
  SysYMemoryOps.cpp
  SysYRecordOps.cpp
  SysYTensorOps.cpp
  SysYTypes.cpp)
