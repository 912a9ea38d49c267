add_sysy_tool(sysy-lsp-server sysy-lsp-server.cpp)
