"""A generated program, and what it takes to get its reference result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

GCC = ("gcc", "-fsingle-precision-constant")
CLANG = ("clang-22",)


@dataclass(frozen=True)
class Line:
    """The unit of reduction: it goes from the program and its twin at once."""

    text: str
    twin: str | None = None  # The same in C, where that differs.


@dataclass(frozen=True)
class Program:
    lines: tuple[Line, ...]
    stdin: str = ""
    flags: tuple[str, ...] = ()
    reference: tuple[str, ...] = GCC

    @property
    def source(self) -> str:
        return indented(line.text for line in self.lines)

    @property
    def twin(self) -> str:
        return indented(line.text if line.twin is None else line.twin
                        for line in self.lines)


def plain(texts: Iterable[str]) -> tuple[Line, ...]:
    return tuple(Line(text) for text in texts)


def depth_change(text: str) -> int:
    return text.count("{") - text.count("}")


def indented(texts: Iterable[str]) -> str:
    result, depth = [], 0
    for text in filter(None, texts):
        result.append("  " * (depth - text.startswith("}")) + text + "\n")
        depth += depth_change(text)
    return "".join(result)


def subscripts(values: Iterable[object]) -> str:
    return "".join(f"[{value}]" for value in values)


def braced(items: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


def for_each(array: str, shape: Sequence[int], body: str) -> str:
    """Loops over i, j, k and l, in which the body's @ is the element."""
    counters = "ijkl"[:len(shape)]
    text = body.replace("@", array + subscripts(counters))
    for name, extent in reversed(list(zip(counters, shape))):
        text = (f"{name} = 0; while ({name} < {extent}) "
                f"{{ {text} {name} = {name} + 1; }}")
    return text


def put(value: str, scalar: str) -> str:
    return f"put{'float' if scalar == 'float' else 'int'}({value}); putch(32);"


def dumped(array: str, shape: Sequence[int], scalar: str) -> str:
    return for_each(array, shape, put("@", scalar)) + " putch(10);"
