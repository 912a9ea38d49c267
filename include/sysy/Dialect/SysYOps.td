// Every op of the sysy dialect.

#ifndef SYSY_DIALECT_SYSYOPS_TD
#define SYSY_DIALECT_SYSYOPS_TD

include "sysy/Dialect/SysYControlFlowOps.td"
include "sysy/Dialect/SysYMemoryOps.td"
include "sysy/Dialect/SysYRecordOps.td"
include "sysy/Dialect/SysYTensorOps.td"

#endif // SYSY_DIALECT_SYSYOPS_TD
