"""The commands that test and measure SysY compilers."""
