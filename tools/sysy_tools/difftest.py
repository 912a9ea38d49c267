"""Generates programs, and compares sysyc's results with a C compiler's."""

import argparse
import os
import re
import shlex
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from .cases import Case, transcript
from .generate import KINDS, generate
from .generate.initializers import ARRAYS
from .generate.layout import layout_assertions
from .generate.program import CLANG, GCC, Program
from .generate.records import TYPES
from .process import (SUPPORT, SYSYC, Command, Failure, build, emulator_for,
                      run, with_progress)
from .reduce import reduce

CONFIGS = ["-O0 --run", "-O2 --run", "-O2 -fno-cost-models --run"]
CHECKED = "-O0 -fcheck --run"
LAYOUT = "--emit=sysy"
TIMEOUT = 60
# Programs take milliseconds, but a deletion can make one endless.
REDUCED_TIMEOUT = 2
EPILOG = f"""kinds:
  programs      loop nests, recursion and arithmetic idioms, against gcc
  initializers  {ARRAYS} arrays a program, with random braces, against clang
  records       {TYPES} struct and union types a program, with random
                initialisers, against clang (or gcc, where clang differs);
                also their layout on RISC-V
  tensors       tensor expressions, against plain loops under gcc
"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=EPILOG, allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kind", choices=KINDS, default="programs")
    parser.add_argument("--seed", type=int, default=1, metavar="FIRST",
                        help="the first seed (default: 1)")
    parser.add_argument("--count", type=int, default=100, metavar="N",
                        help="how many programs (default: 100)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument(
        "--config", action="append", metavar="FLAGS",
        help="flags for sysyc, written --config='-O2 -march=rv64gcv'; may be "
             f"repeated (default: {', '.join(map(repr, CONFIGS))})")
    parser.add_argument("--vlen", type=int, default=128, metavar="N",
                        help="bits in QEMU's vector registers")
    parser.add_argument("--print", type=int, metavar="SEED",
                        help="only print this program")
    parser.add_argument(
        "--keep", type=Path, default=Path("difftest-failures"), metavar="DIR",
        help="where failures are saved, as cases for sysy-test "
             "(default: %(default)s)")
    parser.add_argument("--no-reduce", action="store_true",
                        help="save failures without reducing them")
    arguments = parser.parse_args()
    if arguments.count < 1 or arguments.jobs < 1:
        parser.error("--count and --jobs must be at least 1")
    return arguments


def listing(program: Program) -> str:
    note = f"// Input: {program.stdin}" if program.stdin else ""
    return note + program.source


@dataclass(frozen=True)
class Trial:
    """A program as a case in a scratch folder."""

    program: Program
    folder: Path
    vlen: int

    @property
    def source(self) -> Path:
        return self.folder / "case.sy"

    def prepare(self, timeout: float) -> None:
        """Writes the case, with the C compiler's result as the one wanted."""
        twin, stdin = self.folder / "twin.c", self.folder / "case.in"
        executable, runtime = self.folder / "twin", SUPPORT / "runtime"
        self.source.write_text(self.program.source)
        twin.write_text(self.program.twin)
        stdin.write_text(self.program.stdin)
        build([*self.program.reference, "-O0", "-fwrapv", "-ffp-contract=off",
               "-funsigned-char", "-w", "-pipe", "-include",
               runtime / "sylib.h", twin, runtime / "host" / "libsysy.a",
               "-o", executable], TIMEOUT)
        expected = transcript(run([executable], timeout, stdin))
        if b"nan" in expected:
            raise Failure("the result has a NaN, whose sign is unspecified")
        self.source.with_suffix(".out").write_bytes(expected)

    def sysyc(self, config: str) -> Command:
        return [SYSYC, "-w", *self.program.flags, *shlex.split(config),
                self.source]

    def command(self, config: str) -> Command:
        sysyc = self.sysyc(config)
        if "--run" in sysyc:
            return sysyc
        executable = self.folder / "program"
        build([*sysyc, "-o", executable], TIMEOUT)
        return [*emulator_for(executable, self.vlen), executable]

    def check_layout(self) -> None:
        ir = build(self.sysyc(LAYOUT), TIMEOUT).decode()
        asserted = self.folder / "layout.c"
        asserted.write_text(layout_assertions(self.program.source, ir))
        build([*CLANG, "--target=riscv64-linux-gnu", "-fsyntax-only", "-w",
               asserted], TIMEOUT)

    def problem(self, config: str) -> str | None:
        try:
            if config == LAYOUT:
                self.check_layout()
            else:
                Case(self.source).check(self.command(config), TIMEOUT)
        except Failure as failure:
            return str(failure)
        return None

    def save(self, stem: Path, config: str) -> Path:
        stem.parent.mkdir(parents=True, exist_ok=True)
        flags = " ".join([*self.program.flags, config])
        source = stem.with_suffix(".sy")
        source.write_text(f"// Fails with: {flags}\n{listing(self.program)}")
        for suffix in (".in", ".out"):
            stem.with_suffix(suffix).write_bytes(
                self.source.with_suffix(suffix).read_bytes())
        if self.program.twin != self.program.source:
            # Not NAME.c, which sysy-test would take for a case.
            stem.with_suffix(".twin").write_text(self.program.twin)
        return source


def symptom(problem: str) -> str:
    """What must stay the same, lest reduction slip to another failure."""
    error = re.search(r"error: \D*?(?=['\d\n]|$)", problem)
    return error[0] if error else re.sub(r"\d+", "", problem.split("\n")[0])


def reduced(trial: Trial, config: str, problem: str) -> Trial:
    # If even this fails, the bug is early, and only a check can object.
    checked_agrees = trial.problem(CHECKED) is None

    def still_fails(program: Program) -> bool:
        smaller = replace(trial, program=program)
        try:
            smaller.prepare(REDUCED_TIMEOUT)
        except Failure:
            return False
        objection = smaller.problem(CHECKED)
        if objection and (checked_agrees or "run-time error" in objection):
            return False
        found = smaller.problem(config)
        return found is not None and symptom(found) == symptom(problem)

    result = replace(trial, program=reduce(trial.program, still_fails))
    result.prepare(TIMEOUT)
    return result


def passes(trial: Trial, configs: list[str]) -> bool:
    try:
        trial.prepare(TIMEOUT)
    except Failure:
        return False
    return not any(map(trial.problem, configs))


def examine(trial: Trial, name: str,
            arguments: argparse.Namespace) -> str | None:
    """Returns a report if a configuration fails."""
    configs = arguments.config or CONFIGS
    if arguments.kind == "records":
        configs = [*configs, LAYOUT]
        if passes(trial, configs):
            return None
        # clang miscompiles a few lists that override a union's member.
        print(f"note: {name} fails against clang; asking gcc", file=sys.stderr)
        trial = replace(trial, program=replace(trial.program, reference=GCC))
    trial.prepare(TIMEOUT)
    for config in configs:
        if problem := trial.problem(config):
            saved = trial.save(arguments.keep / name, config)
            report = f"FAIL {saved} {config}\n{problem}"
            # Each step of reducing a timeout would wait for it again.
            if arguments.no_reduce or "timed out" in symptom(problem):
                return report
            small = reduced(trial, config, problem)
            saved = small.save(arguments.keep / f"{name}-reduced", config)
            return (f"{report}\nreduced to {len(small.program.lines)} lines "
                    f"in {saved}")
    return None


def main() -> int:
    arguments = parse_arguments()
    if arguments.print is not None:
        sys.stdout.write(listing(generate(arguments.kind, arguments.print)))
        return 0

    def attempt(seed: int) -> str | None:
        name = f"{arguments.kind}-{seed}"
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(generate(arguments.kind, seed), Path(folder),
                          arguments.vlen)
            try:
                return examine(trial, name, arguments)
            except (Failure, OSError) as failure:
                return f"FAIL {name} could not be tried\n{failure}"

    seeds = range(arguments.seed, arguments.seed + arguments.count)
    failed = 0
    for report in with_progress(attempt, seeds, arguments.jobs):
        if report:
            failed += 1
            print(report, flush=True)
    print(f"{len(seeds) - failed} passed, {failed} failed")
    return 1 if failed else 0
