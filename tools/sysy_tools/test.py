"""Compiles and runs folders of cases, and compares their results."""

import argparse
import os
import shlex
import tempfile
from pathlib import Path

from .cases import Case, find_cases
from .process import (SYSYC, Command, Failure, build, emulator_for,
                      link_riscv, with_progress)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, allow_abbrev=False,
        epilog="Any other flag goes to sysyc: sysy-test cases -O2 --run")
    parser.add_argument("paths", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--timeout", type=float, default=120,
                        help="seconds for each step (default: 120)")
    parser.add_argument("--vlen", type=int, default=128,
                        help="bits in QEMU's vector registers")
    parser.add_argument(
        "--compiler", metavar="COMMAND",
        help="a shell command that takes sysyc's place, and compiles "
             "{source} to RV64 assembly in {output}")
    arguments, flags = parser.parse_known_args()
    arguments.flags = flags
    return arguments


def prepare(case: Case, folder: Path,
            arguments: argparse.Namespace) -> Command:
    """Compiles the case, and returns the command that runs it."""
    executable = folder / "program"
    sysyc = [SYSYC, "-w", *arguments.flags, case.source]
    if "--run" in arguments.flags:
        return sysyc
    if arguments.compiler:
        assembly = folder / "program.s"
        script = arguments.compiler.replace("{source}", '"$1"')
        build(["bash", "-o", "pipefail", "-c",
               script.replace("{output}", '"$2"'), "compiler", case.source,
               assembly], arguments.timeout)
        link_riscv([assembly, *arguments.flags], executable,
                   arguments.timeout)
    else:
        build([*sysyc, "-o", executable], arguments.timeout)
    return [*emulator_for(executable, arguments.vlen), executable]


def main() -> int:
    arguments = parse_arguments()
    cases = find_cases(arguments.paths)

    def attempt(case: Case) -> str | None:
        with tempfile.TemporaryDirectory() as folder:
            try:
                case.check(prepare(case, Path(folder), arguments),
                           arguments.timeout)
            except Failure as failure:
                return (f"FAIL {case.source} {shlex.join(arguments.flags)}\n"
                        f"{failure}")
        return None

    failed = 0
    for problem in with_progress(attempt, cases, arguments.jobs):
        if problem:
            failed += 1
            print(problem, flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0
