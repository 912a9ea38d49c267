#!/usr/bin/env python3
"""Installed as sysy-test, sysy-bench and so on; runs the module so named."""

import importlib
import sys
from pathlib import Path

program = Path(__file__).resolve()
sys.dont_write_bytecode = True
sys.path.insert(0, str(program.parent.parent / "lib" / "sysy" / "python"))
name = program.name.removeprefix("sysy-").replace("-", "_")
try:
    sys.exit(importlib.import_module("sysy_tools." + name).main())
except KeyboardInterrupt:
    sys.exit(130)
