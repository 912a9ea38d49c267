"""Random legal initialisers, written by walking a cursor as C does.

The C compiler supplies the values. All that is tracked here is which member
of each union holds one, since the others are not determinate.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .aggregates import (ArrayOf, Path, Record, Scalar, Type, designator,
                         is_union, part_at, parts)
from .dice import Dice
from .program import braced


@dataclass
class Variable:
    name: str
    type: Type
    # The member that each union holds, where it is not the first.
    held: dict[Path, int] = field(default_factory=dict)

    def scalars(self, path: Path = ()) -> Iterator[tuple[str, Scalar]]:
        """The determinate ones, each with its designator."""
        part = part_at(self.type, path)
        if isinstance(part, Scalar):
            yield designator(self.type, path), part
        elif is_union(part):
            yield from self.scalars((*path, self.held.get(path, 0)))
        else:
            for index in range(len(parts(part))):
                yield from self.scalars((*path, index))


def is_within(path: Path, outer: Path) -> bool:
    return path[:len(outer)] == outer


@dataclass
class Initializer:
    dice: Dice
    variable: Variable
    operands: Sequence[str] = ()  # Int expressions to use beside literals.
    records: Sequence[Variable] = ()  # Values for whole elements.
    designators: bool = False
    extent: int = 0  # How many outermost elements the list reaches.
    # What a string or a record filled: gcc and clang disagree on overrides.
    copied: list[Path] = field(default_factory=list)

    def type_at(self, path: Path) -> Type:
        return part_at(self.variable.type, path)

    def value(self, scalar: Scalar) -> str:
        dice = self.dice
        if self.operands and dice.chance(0.3):
            return dice.choice(self.operands) + dice.pick("", " + 1", " * -3")
        # These floats are exact, and fit whatever they are converted to.
        if scalar.bits is None and dice.chance(
                0.6 if scalar.spelling == "float" else 0.05):
            return str(dice.randint(0, 800) / 8)
        if scalar.spelling == "char" and dice.chance(0.5):
            return dice.pick("'a'", "'Z'", "'\\n'", "'\\0'", "'\\''")
        return str(dice.pick(0, dice.randint(1, 99), dice.randint(1, 99),
                             dice.randint(-999, 999), dice.getrandbits(31)))

    def string(self, array: ArrayOf) -> str:
        letters = self.dice.choices([*"abcxyz ", "\\n", '\\"', "\\\\"],
                                    k=self.dice.randint(0, array.extent))
        return '"' + "".join(letters) + '"'

    def forget(self, path: Path) -> None:
        held = self.variable.held
        for inner in [inner for inner in held if is_within(inner, path)]:
            del held[inner]

    def enter(self, path: Path) -> None:
        """Makes each union on the way hold the member that leads here."""
        self.extent = max(self.extent, path[0] + 1 if path else 0)
        for depth, index in enumerate(path):
            outer = path[:depth]
            if (is_union(self.type_at(outer))
                    and self.variable.held.get(outer, 0) != index):
                self.forget(outer)
                self.variable.held[outer] = index

    def whole(self, path: Path, strings: bool = True) -> str | None:
        """Perhaps a string or a record, which fills an aggregate."""
        part = self.type_at(path)
        if (isinstance(part, ArrayOf) and part.element == Scalar("char")
                and strings and self.dice.chance(0.6)):
            self.copied.append(path)
            return self.string(part)
        sources = [record for record in self.records if record.type == part]
        if isinstance(part, Record) and sources and self.dice.chance(0.3):
            source = self.dice.choice(sources)
            self.enter(path)
            self.forget(path)
            self.copied.append(path)
            for inner, index in source.held.items():
                self.variable.held[path + inner] = index
            return source.name
        return None

    def item(self, path: Path, strings: bool) -> tuple[str, Path]:
        """The next item of a list, and the part that it fills."""
        scalar = isinstance(self.type_at(path), Scalar)
        if self.dice.chance(0.1 if scalar else 0.55):
            return self.list_for(path), path
        while not isinstance(part := self.type_at(path), Scalar):
            if text := self.whole(path, strings):
                return text, path
            path = (*path, 0)
        return self.value(part), path

    def after(self, path: Path, root: Path) -> Path | None:
        while path != root:
            outer = self.type_at(path[:-1])
            if not is_union(outer) and path[-1] + 1 < len(parts(outer)):
                return (*path[:-1], path[-1] + 1)
            path = path[:-1]
        return None

    def anywhere(self, path: Path) -> Path:
        while inner := parts(self.type_at(path)):
            path = (*path, self.dice.randrange(len(inner)))
            if self.dice.chance(0.55):
                break
        return path

    def is_disputed(self, cursor: Path) -> bool:
        return any(is_within(cursor, path) or is_within(path, cursor)
                   for path in self.copied)

    def list_for(self, root: Path = ()) -> str:
        dice, whole = self.dice, self.type_at(root)
        self.enter(root)
        self.forget(root)
        if isinstance(whole, Scalar):
            return braced([self.value(whole)])
        if root and isinstance(whole, ArrayOf) and (text := self.whole(root)):
            return braced([text])
        items: list[str] = []
        cursor: Path | None = (*root, 0)
        strings = True
        stop = dice.pick(0.0, 0.05, 0.1, 0.3)
        while len(items) < 40 and not dice.chance(stop):
            prefix = ""
            if self.designators and dice.chance(0.25):
                cursor = self.anywhere(root)
                prefix = designator(whole, cursor[len(root):]) + " = "
                # gcc and clang misplace a string after `[1][0] = 'a'`.
                strings = self.type_at(cursor) != Scalar("char")
            if cursor is None or self.is_disputed(cursor):
                break
            text, filled = self.item(cursor, strings)
            self.enter(filled)
            items.append(prefix + text)
            cursor = self.after(filled, root)
        return braced(items)
