add_sysy_passes(SysYLoops)
