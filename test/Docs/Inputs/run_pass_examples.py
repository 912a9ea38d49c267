"""Runs the example of each pass in the reference through that pass."""

import re
import subprocess
import sys
from pathlib import Path

failed = 0
sections = Path(sys.argv[1]).read_text().split("\n### ")[1:]
for section in sections:
    flag = section.split("`")[1]
    examples = re.findall(r"```mlir\n(.*?)```", section, re.DOTALL)
    if not examples or any(
            subprocess.run(["sysy-opt", flag], input=example, text=True,
                           stdout=subprocess.DEVNULL).returncode != 0
            for example in examples):
        print(f"{flag} has no example, or rejects it")
        failed += 1
sys.exit(1 if failed or not sections else 0)
