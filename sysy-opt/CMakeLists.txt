add_sysy_tool(sysy-opt sysy-opt.cpp)
