"""Steps that each sweep over the rows of the same arrays."""

from .dice import Dice
from .idioms import Idiom
from .program import for_each

# With this margin, no subscript leaves its array.
MARGIN, ROWS = 8, 44


def element(dice: Dice, width: int, is_flat: bool, reach: int) -> str:
    row = f"i + {MARGIN + dice.randint(-reach, reach)}"
    row = dice.choice([row] * 30 + ["28 - i", f"{row} + t % 2", "9"])
    column = dice.pick("j", "j", "j + 1", "j - 1")
    array = dice.pick("p", "q")
    return (f"{array}[0][({row}) * {width} + {column}]" if is_flat
            else f"{array}[{row}][{column}]")


def sweep(dice: Dice, width: int, is_flat: bool) -> list[str]:
    reach = dice.pick(0, 1, 1, 1, 2, 3)
    terms = [f"{element(dice, width, is_flat, reach)} * {dice.randint(1, 7)}"
             for _ in range(dice.randint(1, 3))]
    target = element(dice, width, is_flat, dice.pick(0, 0, 1))
    update = f"{target} = {' + '.join(terms)} + {dice.pick('t', 'i', '1')};"
    end = dice.pick("h", "h", "h - 1", "h + 2", "m", "13")
    return [
        f"i = {dice.pick('0', '0', '1', '-2', 'm / 4')}; while (i < {end}) {{",
        dice.mostly(f"j = 0; while (j < h) {{ {update} j = j + 1; }}",
                    f"j = 2; {update}"),
        "i = i + 1; }"]


def stencil(dice: Dice, name: str) -> Idiom:
    # The narrow rows are often overrun.
    width, is_flat = dice.pick(8, 22, 22), dice.chance(0.2)
    first, second = f"{name}_a", f"{name}_b"
    start = dice.mostly("0", "-3", "top - 20")
    definition = [
        f"int {first}[{ROWS}][{width}], {second}[{ROWS}][{width}];",
        f"void {name}(int h, int p[][{width}], int q[][{width}]) {{",
        f"int i, j, t = {start};",
        f"while (t < {start} + {dice.pick('n', 'm', '7')}) {{",
        *(line for _ in range(dice.randint(1, 3))
          for line in sweep(dice, width, is_flat)),
        "t = t + 1; }", "}"]
    shape = (ROWS, width)
    return Idiom(definition, [
        for_each(first, shape, "@ = (i * 37 + j) * (j + x);"),
        f"{name}({dice.pick('n', 'n', 'm', '16')}, {first}, "
        f"{dice.mostly(second, first)});",
        *(for_each(array, shape, "t = t * 31 + @;")
          for array in (first, second)),
        "show(t);"])
