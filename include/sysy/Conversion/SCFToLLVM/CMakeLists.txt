add_sysy_passes(SCFToLLVM)
