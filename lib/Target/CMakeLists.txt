add_sysy_library(SysYTarget
  Emit.cpp
  Export.cpp
  Jit.cpp
  Machine.cpp
  Optimize.cpp
  RISCVRewrites.cpp
  Toolchain.cpp)
