"""Measures the compiler itself, beside clang.

Without a folder, it compiles long and deep programs at -O2, each at a tenth of
its size and in full. With one, it times `-S` on the folder's programs.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from .cases import find_cases
from .peers import to_cxx
from .process import SUPPORT, SYSYC, Command, Failure

MAX_SECONDS = 20
MAX_MEGABYTES = 1024


def repeat(count: int, pattern: str, separator: str = "\n") -> str:
    """`#` in the pattern stands for 1, 2, and so on."""
    return separator.join(pattern.replace("#", str(i + 1))
                          for i in range(count))


def in_main(body: str, before: str = "") -> str:
    return (f"int a[64];\n{before}\nint main() {{\n"
            f"int x = getint(), y = getint(), i = 0;\n{body}\n"
            "putarray(64, a); return x + y;\n}\n")


SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "statements": (20_000, lambda n: in_main(
        repeat(n // 2, "x = x * 3 + y / #; y = y + a[# % 64] - x;"))),
    "terms": (20_000, lambda n: in_main(
        "x = " + repeat(n // 2, "x * a[# % 64] - y / #", " + ") + ";")),
    "ifs": (4_000, lambda n: in_main(
        repeat(n, "if (x % 7 < y) { x = x + #; a[# % 64] = y; }"))),
    "else-ifs": (4_000, lambda n: in_main(
        repeat(n, "if (x < # * 3) y = y * # + x;", "\nelse "))),
    "returns": (4_000, lambda n: in_main(
        repeat(n, "if (x == y + #) return a[# % 64]; x = x * 5;"))),
    "functions": (4_000, lambda n: in_main(
        repeat(n, "x = f#(x, y);"),
        repeat(n, "int f#(int p, int q) { if (p > q) return p - #; "
                  "return p * q + a[# % 64]; }"))),
    "exits": (2_000, lambda n: in_main(
        "while (i < y) { i = i + 1;\n"
        + repeat(n // 2, "if (x == #) break; x = x * 3 + i; "
                         "if (x == y + #) continue;") + "\n}")),
    "locals": (2_000, lambda n: in_main(
        repeat(n, "int v# = getint();")
        + "\nwhile (i < y) { i = i + 1;\n" + repeat(n, "v# = v# * x + i;")
        + "\n}\n" + repeat(n, "putint(v#);"))),
    "loops": (1_000, lambda n: in_main(
        repeat(n, "i = 0; while (i < y) { a[i] = a[i] * x + #; i = i + 1; }"
                  " x = x + a[# % 64];"))),
    "values": (200_000, lambda n: in_main(
        "x = table[x];", f"int table[{n}] = {{{repeat(n, '#', ', ')}}};")),
    "elements": (100_000_000, lambda n: in_main(
        "big[y] = x; x = big[x];", f"float big[{n}] = {{1, 2, 3}};")),
}


def measure(command: Command, timeout: float = 60) -> tuple[float, float]:
    """Seconds and megabytes. A run that is cut off took the timeout."""
    start = time.perf_counter()
    child = subprocess.Popen([*command, "-w", "-S", "-o", os.devnull])
    timer = threading.Timer(timeout, child.kill)
    timer.start()
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    timer.cancel()
    child.returncode = status
    if status != 0 and seconds < timeout:
        raise Failure(f"{command[0]} failed on {command[-1]}")
    return seconds, usage.ru_maxrss / 1024


def clang_on(source: Path, level: str, folder: Path) -> Command:
    cxx = folder / "program.cpp"
    cxx.write_text(to_cxx(source.read_text(errors="replace"), False))
    return ["clang-22", "--target=riscv64-linux-gnu", level, "-Wno-narrowing",
            "-fbracket-depth=10000", "-I", SUPPORT / "runtime", cxx]


def check_scale(names: list[str], folder: Path) -> bool:
    print("| shape | size | seconds | MB | growth for 10x | clang -O2 | |\n"
          "|---|--:|--:|--:|--:|--:|---|")
    all_hold = True
    source = folder / "program.sy"
    for name in names:
        size, generate = SHAPES[name]
        source.write_text(generate(size // 10))
        tenth, _ = measure([SYSYC, "-O2", source])
        source.write_text(generate(size))
        seconds, megabytes = measure([SYSYC, "-O2", source])
        # clang only matters if the growth is more than about linear.
        clang = (measure(clang_on(source, "-O2", folder), seconds)[0]
                 if seconds > 15 * tenth else None)
        holds = (seconds < MAX_SECONDS and megabytes < MAX_MEGABYTES
                 and (clang is None or seconds <= 1.5 * clang))
        all_hold &= holds
        theirs = ("" if clang is None else "slower" if clang >= seconds
                  else f"{clang:.2f}")
        print(f"| {name} | {size:,} | {seconds:.2f} | {megabytes:.0f} "
              f"| {seconds / tenth:.1f} | {theirs} "
              f"| {'ok' if holds else 'MISSED'} |", flush=True)
    return all_hold


def check_speed(paths: list[Path], folder: Path) -> bool:
    all_hold = True
    cases = find_cases(paths)
    for level in ("-O0", "-O2"):
        ours = theirs = 0.0
        for case in cases:
            ours += measure([SYSYC, level, case.source])[0]
            theirs += measure(clang_on(case.source, level, folder))[0]
        print(f"{level}: {len(cases)} programs, sysyc {ours:.2f} s, clang "
              f"{theirs:.2f} s, ratio {ours / theirs:.2f}", flush=True)
        all_hold &= ours <= theirs
    return all_hold


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--shape", action="append", choices=SHAPES)
    parser.add_argument("--print", choices=SHAPES, help="print one program")
    arguments = parser.parse_args()
    if arguments.print:
        size, generate = SHAPES[arguments.print]
        print(generate(size))
        return 0
    with tempfile.TemporaryDirectory() as name:
        try:
            holds = (check_speed(arguments.paths, Path(name))
                     if arguments.paths else
                     check_scale(arguments.shape or list(SHAPES), Path(name)))
        except Failure as failure:
            sys.exit(f"error: {failure}")
    return 0 if holds else 1
