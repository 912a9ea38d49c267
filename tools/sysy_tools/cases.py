"""A case is NAME.sy, an optional NAME.in, and the expected NAME.out."""

import difflib
import itertools
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .process import Command, Failure, run

SUFFIXES = (".sy", ".sysy", ".c")
MAX_DIFF_LINES = 16


def lines_of(output: bytes) -> list[str]:
    """Published results vary in line ends and trailing blanks."""
    return [line.rstrip().decode(errors="backslashreplace")
            for line in output.rstrip().splitlines()]


def transcript(done: subprocess.CompletedProcess[bytes]) -> bytes:
    """What a .out file holds: the output, then the exit status."""
    separator = b"\n" if done.stdout[-1:] not in (b"", b"\n") else b""
    return b"%s%s%d\n" % (done.stdout, separator, done.returncode)


def compare(expected: bytes, actual: bytes) -> None:
    wanted, got = lines_of(expected), lines_of(actual)
    if wanted == got:
        return
    first = next(i for i, (a, b) in
                 enumerate(itertools.zip_longest(wanted, got)) if a != b)
    window = slice(max(first - 2, 0), first + MAX_DIFF_LINES)
    diff = difflib.unified_diff(wanted[window], got[window], lineterm="")
    raise Failure("\n".join(
        [f"wrong result from line {first + 1} (-expected, +actual):"]
        + [line[:200] for line in list(diff)[3:3 + MAX_DIFF_LINES]]))


@dataclass(frozen=True)
class Case:
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    def check(self, command: Command, timeout: float) -> bytes:
        """Runs the compiled case, and returns its standard error."""
        stdin = self.source.with_suffix(".in")
        done = run(command, timeout, stdin if stdin.exists() else None)
        try:
            compare(self.source.with_suffix(".out").read_bytes(),
                    transcript(done))
        except Failure as failure:
            errors = done.stderr.decode(errors="replace")[:1000]
            raise Failure(f"{failure}\n{errors}".rstrip()) from None
        return done.stderr


def find_cases(paths: Iterable[Path]) -> list[Case]:
    """Exits if a path holds no case, so that a typo does not pass."""
    cases = []
    for path in paths:
        files = sorted(path.rglob("*")) if path.is_dir() else [path]
        sources = [file for file in files if file.suffix in SUFFIXES]
        found = [Case(file) for file in sources
                 if file.with_suffix(".out").exists()]
        if not found:
            sys.exit(f"error: no NAME.sy with a NAME.out in {path}")
        if len(found) < len(sources):
            print(f"note: {len(sources) - len(found)} programs in {path} have"
                  " no .out file, and are left out", file=sys.stderr)
        cases += found
    return cases
