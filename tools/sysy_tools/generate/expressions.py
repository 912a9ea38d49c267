"""Expressions and assignments that are well defined where they stand.

Subscripts are safe because each counter carries the interval of its values.
Floats stay finite because they come in two classes: a *small* one is only
assigned a contraction of small ones, and a *sum* only adds small ones.
"""

from dataclasses import dataclass, replace

from .dice import Dice

PREDICATES = ("<", "<=", ">", ">=", "==", "!=")


@dataclass(frozen=True)
class Ranged:
    """An int expression, with bounds on its value."""

    text: str
    low: int
    high: int

    def plus(self, offset: int) -> "Ranged":
        if self.text.isdigit():
            return constant(int(self.text) + offset)
        sign = "+" if offset > 0 else "-"
        text = f"{self.text} {sign} {abs(offset)}" if offset else self.text
        return Ranged(text, self.low + offset, self.high + offset)

    @property
    def operand(self) -> str:
        return f"({self.text})" if " " in self.text else self.text


def constant(value: int) -> Ranged:
    return Ranged(str(value), value, value)


@dataclass(frozen=True)
class Array:
    name: str
    shape: tuple[int, ...]
    holds: str = "int"  # Or "small" or "sum", the classes of float.


@dataclass(frozen=True)
class Scope:
    dice: Dice
    arrays: tuple[Array, ...]
    scalars: tuple[str, ...]  # The ints that may be assigned anything.
    sums: tuple[str, ...]
    sizes: tuple[Ranged, ...]
    free_counters: tuple[str, ...]
    counters: tuple[Ranged, ...] = ()
    # Leaves that are used only as values: pure calls and extreme counters.
    values: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()
    # Without offsets and oddities, more transformations are legal.
    tidy: bool = False

    def with_counter(self, counter: Ranged) -> "Scope":
        others = [c for c in self.counters if c.text != counter.text]
        return replace(self, counters=(*others, counter))

    def counter(self) -> Ranged:
        if not self.counters:
            return constant(self.dice.randint(0, 5))
        return self.dice.choice(self.counters + self.counters[-1:])

    def shifted(self, index: Ranged) -> Ranged:
        if self.dice.chance(0.12 if self.tidy else 0.45):
            return index.plus(self.dice.pick(-2, -1, -1, 1, 1, 2, 3))
        return index

    def index(self) -> Ranged:
        dice, i, j = self.dice, self.counter(), self.counter()
        size = dice.choice(self.sizes)
        if dice.chance(0.95 if self.tidy else 0.75):
            return self.shifted(i)
        return dice.pick(
            constant(dice.randint(0, 4)), size,
            Ranged(f"2 * {i.operand}", 2 * i.low, 2 * i.high),
            Ranged(f"{i.text} + {j.operand}", i.low + j.low, i.high + j.high),
            Ranged(f"{i.operand} / 2", min(i.low, 0), max(i.high, 0) // 2),
            Ranged(f"{i.operand} % 3", min(i.low, 0), 2),
            Ranged(f"{max(i.high, 0)} - {i.operand}", 0,
                   max(i.high, 0) - i.low),
            Ranged(f"{dice.choice(self.scalars)} % 4 + 3", 0, 6))

    def two_indices(self) -> tuple[Ranged, Ranged]:
        if len(self.counters) < 2 or self.dice.chance(0.2):
            return self.index(), self.index()
        first, second = self.dice.sample(self.counters, 2)
        return self.shifted(first), self.shifted(second)

    def flat_index(self) -> Ranged:
        row, column = self.two_indices()
        width = self.dice.mostly(self.sizes[0], *self.sizes, constant(7))
        corners = [r * w for r in (row.low, row.high)
                   for w in (width.low, width.high)]
        return Ranged(f"{row.operand} * {width.text} + {column.operand}",
                      min(corners) + column.low, max(corners) + column.high)

    def try_element(self, array: Array) -> str | None:
        if len(array.shape) == 1:
            flat = len(self.counters) > 1 and self.dice.chance(0.6)
            at = self.flat_index() if flat else self.index()
            fits = 0 <= at.low and at.high < array.shape[0]
            return f"{array.name}[{at.text}]" if fits else None
        rows, width = array.shape
        row, column = self.two_indices()
        if not self.tidy and self.dice.chance(0.08):
            column = column.plus(self.dice.pick(width - 2, width, -width))
        fits = (0 <= row.low and row.high < rows
                and 0 <= row.low * width + column.low
                and row.high * width + column.high < rows * width)
        return f"{array.name}[{row.text}][{column.text}]" if fits else None

    def element(self, holds: str = "int") -> str:
        choices = [array for array in self.arrays if array.holds == holds]
        for _ in range(20):
            if found := self.try_element(self.dice.choice(choices)):
                return found
        return choices[0].name + "[0]" * len(choices[0].shape)

    def neighbours(self) -> str:
        """Elements that the next iterations read again."""
        dice, i = self.dice, self.counter()
        array = dice.choice([a for a in self.arrays if a.holds == "int"])
        prefixes = [array.name]
        if len(array.shape) == 2:
            top = self.index()
            rows = [top.plus(down) for down in range(dice.pick(1, 2, 3))]
            prefixes = [f"{array.name}[{row.text}]" for row in rows
                        if 0 <= row.low and row.high < array.shape[0]]
        near = [i.plus(offset)
                for offset in dice.sample(range(-2, 4), dice.pick(3, 3, 5))]
        terms = [f"{prefix}[{at.text}]" for prefix in prefixes for at in near
                 if 0 <= at.low and at.high < array.shape[-1]
                 and dice.chance(0.9)]
        return f" {dice.choice('+++-*')} ".join(terms) or self.element()

    def leaf(self) -> str:
        dice = self.dice
        if dice.chance(0.55):
            return self.element()
        if not self.tidy and dice.chance(0.35):
            return dice.choice(self.scalars + self.values)
        return dice.pick(
            self.counter().operand, self.counter().operand,
            dice.choice(self.sizes).text, str(dice.randint(1, 9)),
            dice.pick("x", "x", "65537", "1103515245", "2147483647"))

    def integer(self, depth: int = 2) -> str:
        dice = self.dice
        if depth == 0 or dice.chance(0.25):
            return self.leaf()
        left = self.integer(depth - 1)
        if dice.chance(0.15):
            by = dice.pick("d", "d", "e", "2", "8", "7", "-3", "-16", "10007")
            return f"({left} {dice.pick('/', '%')} {by})"
        if dice.chance(0.06):
            return dice.pick(f"(-{left})", f"(!{left})",
                             f"({self.condition()})")
        return f"({left} {dice.choice('++-*')} {self.integer(depth - 1)})"

    def condition(self) -> str:
        dice, counter = self.dice, self.counter()
        predicate = dice.choice(PREDICATES)
        other = dice.pick(self.counter(), dice.choice(self.sizes),
                          constant(dice.randint(0, 9)))
        if dice.chance(0.2):
            joint = dice.pick("&&", "||")
            return f"{self.condition()} {joint} {self.condition()}"
        if dice.chance(0.1):
            value = self.leaf()
            limit = dice.pick(other.text, "d", "x", "top")
            return dice.pick(
                f"{value} >= 0 && {value} {dice.pick('<', '<=')} {limit}",
                f"{limit} {dice.pick('<', '<=')} {value} || {value} < 0")
        if dice.chance(0.85 if self.tidy else 0.5):
            return f"{counter.text} {predicate} {self.shifted(other).text}"
        return dice.pick(
            f"{self.leaf()} {predicate} {self.leaf()}",
            f"{self.element()} % {dice.randint(2, 5)} == {dice.pick(0, 1)}",
            f"{counter.operand} % 2 == 0", f"d {predicate} 3",
            f"{counter.text} + top {predicate} top - 2",
            f"{counter.operand} * 2 {predicate} {other.text}",
            f"{self.element('small')} {predicate} 1.5")

    def small_float(self) -> str:
        dice = self.dice
        term = dice.pick("0.1", "1.7", f"{self.counter().operand} * 0.3",
                         f"{self.element()} % 16")
        return (f"{self.element('small')} {dice.pick('* 0.5', '/ 3.0')} "
                f"{dice.choice('+-')} {self.element('small')} * 0.3 + {term}")

    def float_assignment(self) -> str:
        dice = self.dice
        if dice.chance(0.4):
            return f"{self.element('small')} = {self.small_float()};"
        if dice.chance(0.1):
            return f"{self.element()} = {self.small_float()};"
        total = dice.pick(dice.choice(self.sums), self.element("sum"))
        factor = dice.pick(self.element("small"), "0.7")
        return (f"{total} = {total} {dice.choice('++-')} "
                f"{self.element('small')} * {factor};")

    def assignment(self) -> str:
        dice = self.dice
        place = (self.element() if dice.chance(0.7)
                 else dice.choice(self.scalars))
        form = dice.choices(
            ("set", "add", "product", "extreme", "hash", "stencil", "float"),
            (5, 3, 2, 1, 1, 2, 3))[0]
        if form == "stencil":
            return f"{place} = {self.neighbours()};"
        if form == "set":
            return f"{place} = {self.integer()};"
        if form == "add":
            return f"{place} = {place} {dice.choice('++-')} {self.integer()};"
        if form == "product":
            return f"{place} = {place} + {self.element()} * {self.element()};"
        if form == "extreme":
            value = self.integer(1)
            kept = dice.mostly(value, f"{value} + 1")
            return (f"if ({value} {dice.choice(PREDICATES[:4])} {place}) "
                    f"{place} = {kept};")
        if form == "hash":
            return f"{place} = " + dice.pick(
                f"{place} * 3 + {self.leaf()};", f"{self.leaf()} - {place};",
                f"({place} + {self.leaf()}) % 1009;")
        return self.float_assignment()
