add_sysy_tablegen(SysYOps.td
  SysYDialect.h.inc "-gen-dialect-decls -dialect=sysy"
  SysYDialect.cpp.inc "-gen-dialect-defs -dialect=sysy"
  SysYTypes.h.inc "-gen-typedef-decls -typedefs-dialect=sysy"
  SysYTypes.cpp.inc "-gen-typedef-defs -typedefs-dialect=sysy"
  SysYAttributes.h.inc "-gen-attrdef-decls -attrdefs-dialect=sysy"
  SysYAttributes.cpp.inc "-gen-attrdef-defs -attrdefs-dialect=sysy"
  SysYOps.h.inc -gen-op-decls
  SysYOps.cpp.inc -gen-op-defs)
