add_sysy_tool(sysy-translate sysy-translate.cpp)
