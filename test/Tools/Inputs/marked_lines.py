"""Opens a page at a source line, and prints what each pane marks."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    page = subprocess.check_output(
        ["chromium", "--headless", "--disable-gpu", "--disable-quic",
         "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync",
         *(["--no-sandbox"] if os.geteuid() == 0 else []),
         f"--user-data-dir={profile}", "--dump-dom",
         f"{Path(sys.argv[1]).resolve().as_uri()}#{sys.argv[2]}"],
        text=True, timeout=120)

for title, pane in re.findall(r"<section><h2>(.*?)</h2>(.*?)</section>", page,
                              re.DOTALL):
    for text in re.findall(r'class="chosen">(.*?)</div>', pane):
        print(f"{title}: {text.strip()}")
