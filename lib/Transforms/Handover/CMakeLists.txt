add_sysy_library(SysYHandover
  AnnotateFacts.cpp
  ForToAffine.cpp
  MergeRangeChecks.cpp
  WidenSubscripts.cpp)
