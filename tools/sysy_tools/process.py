"""Runs compilers and programs, with timeouts."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

PREFIX = Path(sys.argv[0]).resolve().parent.parent
SYSYC = PREFIX / "bin" / "sysyc"
SUPPORT = PREFIX / "lib" / "sysy"

PACKAGES = {
    "qemu-riscv64": "qemu-user",
    "qemu-riscv32": "qemu-user",
    "riscv64-linux-gnu-gcc": "gcc-riscv64-linux-gnu",
    "riscv64-linux-gnu-g++": "g++-riscv64-linux-gnu",
}
ELF_RISCV = 243

Command = Sequence[str | Path]
Item = TypeVar("Item")
Result = TypeVar("Result")


class Failure(Exception):
    """A step went wrong; the message is for the user."""


def run(command: Command, timeout: float,
        stdin: Path | None = None) -> subprocess.CompletedProcess[bytes]:
    """Any exit status is a result; a signal or a timeout is a Failure."""
    name = Path(command[0]).name
    with open(stdin or os.devnull, "rb") as source:
        try:
            child = subprocess.Popen(
                command, stdin=source, stdout=subprocess.PIPE,
                stderr=subprocess.PIPE, start_new_session=True)
        except FileNotFoundError:
            raise Failure(f"cannot find {name}: install the package "
                          + PACKAGES.get(name, name)) from None
    try:
        stdout, stderr = child.communicate(timeout=timeout)
    except subprocess.TimeoutExpired:
        os.killpg(child.pid, signal.SIGKILL)
        child.communicate()
        raise Failure(f"{name} timed out after {timeout:g} s") from None
    if child.returncode < 0:
        raise Failure(f"{name} died: {signal.strsignal(-child.returncode)}\n"
                      + stderr.decode(errors="replace")[:2000])
    return subprocess.CompletedProcess(command, child.returncode, stdout,
                                       stderr)


def build(command: Command, timeout: float) -> bytes:
    """Runs a step that must succeed, and returns its output."""
    done = run(command, timeout)
    if done.returncode != 0:
        raise Failure(f"{Path(command[0]).name} failed:\n"
                      + done.stderr.decode(errors="replace")[:2000])
    return done.stdout


def emulator_for(executable: Path, vlen: int = 128) -> list[str]:
    """What goes before the executable on its command line."""
    with executable.open("rb") as file:
        header = file.read(20)
    if int.from_bytes(header[18:20], "little") != ELF_RISCV:
        return []
    if header[4] == 1:
        return ["qemu-riscv32"]
    return ["qemu-riscv64", "-cpu", f"rv64,v=true,vext_spec=v1.0,vlen={vlen}"]


def link_riscv(inputs: Command, executable: Path, timeout: float) -> None:
    """Links another compiler's output with our runtime."""
    build(["riscv64-linux-gnu-gcc", *inputs, *runtime_flags("riscv64"),
           "-o", executable], timeout)


def runtime_flags(target: str) -> list[str | Path]:
    return [SUPPORT / "runtime" / target / "libsysy.a", "-static",
            "-Wl,--wrap=main"]


def with_progress(work: Callable[[Item], Result], items: Sequence[Item],
                  jobs: int) -> Iterator[Result]:
    """Maps in parallel and in order, with a count on standard error."""
    pool = ThreadPoolExecutor(jobs)
    try:
        for done, result in enumerate(pool.map(work, items), 1):
            if sys.stderr.isatty():
                print("\r\033[K", end="", file=sys.stderr, flush=True)
            yield result
            count = f"[{done}/{len(items)}]"
            if sys.stderr.isatty() and done < len(items):
                print(count, end="", file=sys.stderr, flush=True)
            elif done % max(len(items) // 4, 25) == 0:
                print(count, file=sys.stderr, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
