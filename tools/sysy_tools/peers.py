"""Builds SysY programs with clang and gcc, as C++."""

import re
from pathlib import Path

from .process import SUPPORT, build, link_riscv, runtime_flags

# For each peer: whether it is clang, whether it sees the whole program, and
# its own flags.
PEERS: dict[str, tuple[bool, bool, list[str]]] = {
    "clang": (True, False, []),
    "clang-wp": (True, True, []),
    "polly": (True, True, ["-mllvm", "-polly"]),
    "gcc": (False, False, ["-fwhole-program", "-fpermissive"]),
    "gcc-parallel": (False, False, ["-fwhole-program", "-fpermissive",
                                    "-ftree-parallelize-loops=2"]),
}

PRELUDE = """
#include "sylib.h"
#define starttime() _sysy_starttime(__LINE__)
#define stoptime() _sysy_stoptime(__LINE__)
#define getarray(a) getarray((int *)(a))
#define getfarray(a) getfarray((float *)(a))
#define putarray(n, a) putarray(n, (int *)(a))
#define putfarray(n, a) putfarray(n, (float *)(a))
"""
FLOAT = re.compile(
    r"(?<![\w.])(0[xX][\da-fA-F.]+[pP][-+]?\d+"
    r"|(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)(?![\w.])")
KEYWORD = re.compile(r"\b(and|or|xor|not|new|delete|this|class|true|false)\b")


def to_cxx(source: str, is_whole_program: bool) -> str:
    """Literals are single precision, as in SysY."""
    text = KEYWORD.sub(r"\1_", FLOAT.sub(r"\1f", source))
    if not is_whole_program:
        return PRELUDE + text
    return (f"{PRELUDE}namespace {{ namespace program {{\n{text}\n}} }}\n"
            "int main() { return program::main(); }\n")


def build_peer(name: str, source: Path, executable: Path, march: str | None,
               wraps: bool, timeout: float) -> None:
    """Builds for RISC-V with `march`, or for the host without."""
    is_clang, is_whole_program, own_flags = PEERS[name]
    cxx = executable.with_suffix(".cpp")
    cxx.write_text(to_cxx(source.read_text(errors="replace"),
                          is_whole_program))
    flags: list[str | Path] = [
        "-O3", "-w", "-Wno-narrowing", "-ffp-contract=off", "-fno-exceptions",
        "-fno-pie", "-I", SUPPORT / "runtime", *own_flags, cxx]
    if wraps:
        flags.append("-fwrapv")
    if not march:
        build(["clang++-22" if is_clang else "g++", "-march=native", *flags,
               *runtime_flags("host"), "-o", executable], timeout)
        return
    # Through assembly, since GNU ld 2.40 cannot read all of LLVM's objects.
    compiler = (["clang++-22", "--target=riscv64-linux-gnu", "-fno-addrsig"]
                if is_clang else ["riscv64-linux-gnu-g++"])
    text = build([*compiler, f"-march={march}", "-mcmodel=medany", *flags,
                  "-S", "-o", "-"], timeout)
    assembly = executable.with_suffix(".s")
    assembly.write_bytes(re.sub(rb"\t\.attribute\t5,.*", b"", text))
    link_riscv([f"-march={march}", assembly], executable, timeout)
