"""Compares configurations by RISC-V instructions and by time on the host.

Both gauges cover the region between starttime() and stoptime(). A ratio is
another configuration's figure over that of the first.
"""

import argparse
import csv
import json
import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

from .cases import Case, find_cases
from .peers import PEERS, build_peer
from .process import (SUPPORT, SYSYC, Failure, build, emulator_for,
                      with_progress)
from .report import Comparison, Figures

# Each gauge's title, and the figure below which all are equal.
GAUGES = {"instructions": ("RISC-V instructions", 10_000),
          "time": ("Host microseconds", 100)}
HOST_RUNS = 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--config", action="append", metavar="NAME=FLAGS",
                        help="flags for sysyc (default: sysyc=-O2)")
    parser.add_argument("--peer", action="append", default=[], choices=PEERS,
                        help="a C compiler at -O3; it builds NAME.twin in "
                             "place of NAME.sy, if there is one")
    parser.add_argument("--recorded", type=Path, metavar="TSV",
                        help="instruction counts of other compilers")
    parser.add_argument("--gauge", choices=GAUGES, help="default: both")
    parser.add_argument("--march", default="rv64gc_zba_zbb")
    parser.add_argument("--timeout", type=float, default=300)
    parser.add_argument("--output", type=Path, metavar="FOLDER",
                        help="write a table, JSON and a chart for each gauge")
    arguments = parser.parse_args()
    arguments.config = arguments.config or ["sysyc=-O2"]
    if not all("=" in config for config in arguments.config):
        parser.error("--config takes NAME=FLAGS")
    arguments.config = dict(text.split("=", 1) for text in arguments.config)
    return arguments


def run_gauge(case: Case, executable: Path, timeout: float) -> float:
    emulator = emulator_for(executable)
    if emulator:
        errors = case.check([*emulator, "-plugin", SUPPORT / "icount.so",
                             executable], timeout)
        count = re.search(rb"ICOUNT (\d+)", errors)
        if count and b"TOTAL" in errors:
            return int(count[1])
    else:
        totals = re.findall(
            rb"TOTAL: (\d+)H-(\d+)M-(\d+)S-(\d+)us",
            b"".join(case.check([executable], timeout)
                     for _ in range(HOST_RUNS)))
        if totals:
            return min(((int(h) * 60 + int(m)) * 60 + int(s)) * 10**6 + int(us)
                       for h, m, s, us in totals)
    raise Failure("it does not call starttime() and stoptime()")


def measure(case: Case, name: str, gauge: str,
            arguments: argparse.Namespace) -> float:
    march = arguments.march if gauge == "instructions" else None
    with tempfile.TemporaryDirectory() as folder:
        executable = Path(folder) / "program"
        if name in arguments.config:
            build([SYSYC, "-w", case.source, "-o", executable,
                   f"-march={march}" if march else "--target=host",
                   *shlex.split(arguments.config[name])], arguments.timeout)
            return run_gauge(case, executable, arguments.timeout)

        twin = case.source.with_suffix(".twin")

        def attempt(wraps: bool) -> float:
            build_peer(name, twin if twin.exists() else case.source,
                       executable, march, wraps, arguments.timeout)
            return run_gauge(case, executable, arguments.timeout)

        # A C compiler is told that ints wrap only if it is wrong without.
        try:
            return attempt(wraps=False)
        except Failure:
            return attempt(wraps=True)


def add_recorded(path: Path, names: list[str], figures: Figures) -> None:
    with path.open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            program = row.pop("case")
            for name, figure in row.items():
                name = f"{name}*"
                if name not in names:
                    names.append(name)
                if program in figures and figure != "-":
                    figures[program][name] = int(figure)


def compare(cases: list[Case], gauge: str,
            arguments: argparse.Namespace) -> Comparison:
    names = [*arguments.config, *arguments.peer]
    figures: Figures = {case.name: {} for case in cases}

    def record(job: tuple[Case, str]) -> str | None:
        case, name = job
        try:
            figures[case.name][name] = measure(case, name, gauge, arguments)
        except Failure as failure:
            return f"FAIL {case.source} with {name}: {failure}"
        return None

    jobs = [(case, name) for case in cases for name in names]
    # Timed runs must not disturb each other.
    workers = 1 if gauge == "time" else os.cpu_count() or 1
    for problem in filter(None, with_progress(record, jobs, workers)):
        print(problem, file=sys.stderr)
    if arguments.recorded and gauge == "instructions":
        add_recorded(arguments.recorded, names, figures)
    return Comparison(*GAUGES[gauge], names, figures)


def main() -> int:
    arguments = parse_arguments()
    cases = find_cases(arguments.paths)
    is_complete = True
    for gauge in [arguments.gauge] if arguments.gauge else GAUGES:
        result = compare(cases, gauge, arguments)
        print(result.table(), flush=True)
        is_complete &= all(name in row for name in arguments.config
                           for row in result.figures.values())
        if arguments.output:
            arguments.output.mkdir(parents=True, exist_ok=True)
            for suffix, text in (
                    ("md", result.table()), ("svg", result.chart()),
                    ("json", json.dumps(result.figures, indent=1) + "\n")):
                (arguments.output / f"{gauge}.{suffix}").write_text(text)
    return 0 if is_complete else 1
