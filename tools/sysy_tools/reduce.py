"""Shrinks a failing program by deleting statements."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from .generate.program import Line, Program, depth_change

SECONDS = 300
Lines = tuple[Line, ...]


def statement_start(lines: Lines, end: int) -> int | None:
    """Where the statement that ends before `end` starts, if one ends there."""
    depth = 0
    for first in reversed(range(end)):
        depth += depth_change(lines[first].text)
        if depth > 0:
            break
        if depth == 0:
            return None if lines[first].text.startswith("}") else first
    return None


def replacements(lines: Lines, end: int) -> Iterator[Lines]:
    """What `lines[:end]` may become: it loses a statement, or its braces."""
    first = statement_start(lines, end)
    if first is None:
        return
    yield lines[:first]
    nested = sum(depth_change(line.text) for line in lines[:first]) > 0
    if nested and end - first > 2:
        yield lines[:first] + lines[first + 1:end - 1]


def reduce(program: Program,
           still_fails: Callable[[Program], bool]) -> Program:
    """Returns the smallest program found within the time limit."""
    deadline = time.monotonic() + SECONDS
    before = None
    while program != before:
        # Backwards, so that uses go before their definitions.
        before, end = program, len(program.lines)
        while end > 0 and time.monotonic() < deadline:
            for head in replacements(program.lines, end):
                smaller = replace(program, lines=head + program.lines[end:])
                if still_fails(smaller):
                    program, end = smaller, len(head)
                    break
            else:
                end -= 1
    return program
