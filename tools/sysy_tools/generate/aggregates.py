"""C's object types, and paths to their parts."""

from dataclasses import dataclass
from typing import Union

Type = Union["Scalar", "ArrayOf", "Record"]
Path = tuple[int, ...]


@dataclass(frozen=True)
class Scalar:
    spelling: str
    bits: int | None = None  # The width of a bit-field.


@dataclass(frozen=True)
class ArrayOf:
    element: Type
    extent: int


@dataclass(frozen=True)
class Record:
    spelling: str
    is_union: bool
    members: tuple[tuple[str, Type], ...]  # Only the named ones.


def array_of(element: Type, shape: list[int]) -> Type:
    for extent in reversed(shape):
        element = ArrayOf(element, extent)
    return element


def is_union(whole: Type) -> bool:
    return isinstance(whole, Record) and whole.is_union


def parts(whole: Type) -> list[Type]:
    if isinstance(whole, ArrayOf):
        return [whole.element] * whole.extent
    if isinstance(whole, Record):
        return [member for _, member in whole.members]
    return []


def part_at(whole: Type, path: Path) -> Type:
    for index in path:
        whole = parts(whole)[index]
    return whole


def designator(whole: Type, path: Path) -> str:
    text = ""
    for index in path:
        text += (f".{whole.members[index][0]}" if isinstance(whole, Record)
                 else f"[{index}]")
        whole = parts(whole)[index]
    return text


def scalar_count(whole: Type) -> int:
    return sum(map(scalar_count, parts(whole))) or 1


def declarator(whole: Type, name: str) -> str:
    if isinstance(whole, ArrayOf):
        return declarator(whole.element, f"{name}[{whole.extent}]")
    if isinstance(whole, Scalar) and whole.bits is not None:
        return f"{whole.spelling} {name} : {whole.bits}"
    return f"{whole.spelling} {name}"
