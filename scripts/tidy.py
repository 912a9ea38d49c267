"""Runs clang-tidy on the C++ files that have changed since they last passed.

The build's compile commands name its precompiled header, so build first.
"""

import argparse
import hashlib
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME")
             or Path.home() / ".cache") / "sysy-tidy"
TIDY = "clang-tidy-22"
SETTINGS = [".clang-tidy", "CMakeLists.txt", "cmake/AddSysY.cmake",
            "lib/Precompiled.h", "scripts/tidy.py"]
INCLUDE = re.compile(rb'^#include "(.+)"', re.MULTILINE)


def read_with_headers(file: Path, build: Path, seen: set[Path]) -> bytes:
    """The file, and what it includes from the project and the build."""
    seen.add(file)
    text = file.read_bytes()
    for name in INCLUDE.findall(text):
        for folder in file.parent, ROOT / "include", build / "include":
            header = (folder / name.decode()).resolve()
            if header.is_file() and header not in seen:
                text += read_with_headers(header, build, seen)
    return text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    files = [file for file in arguments.files if file.suffix == ".cpp"]
    settings = subprocess.check_output([TIDY, "--version"]) + b"".join(
        (ROOT / name).read_bytes() for name in SETTINGS)
    CACHE.mkdir(parents=True, exist_ok=True)
    stamps = {
        file: CACHE / hashlib.sha256(settings + read_with_headers(
            file.resolve(), arguments.build, set())).hexdigest()
        for file in files}
    folders = defaultdict(list)
    for file in files:
        if not stamps[file].exists():
            folders[file.parent].append(file)

    # Walking MLIR's headers is most of the cost, so try a folder as one file.
    def check(batch: list[Path]) -> None:
        done = subprocess.run(
            [TIDY, "--quiet", "-p", arguments.build, batch[0],
             *(f"--extra-arg=--include={file.resolve()}"
               for file in batch[1:])],
            text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode == 0:
            for file in batch:
                stamps[file].touch()
        elif len(batch) == 1:
            print(f"FAIL {batch[0]}\n{done.stdout}", flush=True)
        else:
            check(batch[:len(batch) // 2])
            check(batch[len(batch) // 2:])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(check, folders.values()))
    passed = sum(stamp.exists() for stamp in stamps.values())
    print(f"{passed} passed, {len(files) - passed} failed")
    return 0 if passed == len(files) else 1


if __name__ == "__main__":
    sys.exit(main())
