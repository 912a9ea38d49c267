"""Saves the tutorial's files in the current folder, and runs its commands."""

import re
import subprocess
import sys
from pathlib import Path

# The test has installed the compiler already.
text = Path(sys.argv[1]).read_text().split("in an empty folder.")[1]
for name, contents in re.findall(
        r"Save\sthis\sas\s`(\S+)`:\n\n```\w+\n(.*?)```", text, re.DOTALL):
    Path(name).write_text(contents)
script = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
sys.exit(subprocess.call(["bash", "-e", "-o", "pipefail", "-c", script]))
