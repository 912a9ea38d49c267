add_sysy_passes(SysYToSCF)
