add_sysy_library(SysYSupport
  Endless.cpp
  Globals.cpp
  LargeStack.cpp
  Remarks.cpp
  Runtime.cpp
  Tuning.cpp)
