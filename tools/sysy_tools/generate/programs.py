"""Whole programs: globals, a kernel, idioms, and a main that prints it all."""

from dataclasses import replace

from .dice import Dice
from .expressions import Array, Ranged, Scope
from .idioms import IDIOMS
from .loops import nests
from .program import Program, braced, dumped, for_each, plain, subscripts
from .stencils import stencil

MAX_SIZE = 19
LONG, SHORT = 480, 48
ROWS = 24
HELPERS = [
    "void show(int v) { putint(v); putch(10); }",
    "int peek() { return g + gi * 3 + gj + a[1]; }",
    "void bump(int v) { g = g + v; a[2] = a[2] + 1; }",
    "void shrink() { limit = limit - 1; }",
]


def declaration(array: Array) -> str:
    scalar = "int" if array.holds == "int" else "float"
    return f"{scalar} {array.name}{subscripts(array.shape)};"


def filled(dice: Dice, array: Array) -> str:
    at = "i" if len(array.shape) == 1 else "(i * 37 + j)"
    tail = dice.pick("", " % 101") if array.holds == "int" else " % 97 * 0.13"
    return for_each(array.name, array.shape,
                    f"@ = ({at} + {dice.randint(1, 99)}) * ({at} + x){tail};")


def printed(array: Array) -> str:
    if array.holds != "int":
        # A sum of floats would round away an error in a last bit.
        return dumped(array.name, array.shape, "float")
    checksum = for_each(array.name, array.shape, "t = t * 31 + @;")
    return f"t = 0; {checksum} show(t);"


def kernel(outer: Scope, width: int) -> tuple[list[str], list[str]]:
    """A function over array parameters, and calls in which they alias."""
    dice = outer.dice
    extent = dice.pick(SHORT, LONG - 2 * width)
    parameters = (Array("p", (extent,)), Array("q", (extent,)),
                  Array("r", (ROWS, width)), Array("u", (SHORT,), "small"))
    scope = replace(outer, arrays=outer.arrays + parameters * 2,
                    sizes=(Ranged("h", 0, MAX_SIZE), *outer.sizes),
                    free_counters=("i", "j", "k", "gi"))
    if dice.chance(0.5):
        scope = replace(scope, arrays=parameters + tuple(
            array for array in outer.arrays if array.holds == "sum"))
    lines = [f"int kernel(int h, int p[], int q[], int r[][{width}], "
             "float u[]) {",
             "int i = 0, j = 0, k = 0, s = 1, t = h; float y = 0.5;",
             *nests(scope, dice.randint(5, 12)),
             "z = z + y;", "return s + t * 7;", "}"]
    vectors = ["a", "a", "b", "A[0]", "A[1]", "B[2]"]
    if extent == SHORT:
        vectors += ["c", "A[m]", "A[m + 1]"]
    calls = []
    for _ in range(dice.pick(1, 2, 3)):
        first = dice.choice(vectors)
        second = dice.pick(first, dice.choice(vectors), dice.choice(vectors))
        calls.append(
            f"show(kernel({dice.pick('n', 'n', 'm', '16', 'n / 4')}, {first}, "
            f"{second}, {dice.choice('AB')}, {dice.pick('f', 'F[1]')}));")
    return lines, calls


def generate(dice: Dice) -> Program:
    n, m = dice.randint(5, MAX_SIZE), dice.randint(0, MAX_SIZE)
    divisors = [dice.pick(1, 2, 3, 7, 64, 1000, 65537, 2147483647, -2, -5, -8,
                          -1001, -2147483647, -2147483648) for _ in range(2)]
    inputs = {"n": n, "m": m, "d": divisors[0], "e": divisors[1],
              "x": dice.randint(-2 ** 31, 2 ** 31 - 1) >> dice.pick(0, 8, 24),
              "top": 2147483647}
    width = dice.mostly(dice.pick(20, 24, 32), 128)
    shared = (Array("a", (LONG,)), Array("b", (LONG,)),
              Array("A", (ROWS, width)), Array("B", (ROWS, width)),
              Array("f", (SHORT,), "small"), Array("F", (21, 21), "small"),
              dice.pick(Array("S", (SHORT,), "sum"),
                        Array("S", (21, 21), "sum")))
    local = Array("c", (SHORT,))
    scope = Scope(dice, shared, scalars=("s", "t", "g"), sums=("y", "z"),
                  sizes=(Ranged("n", n, n), Ranged("m", m, m)),
                  free_counters=("i", "j", "k", "gj"), values=("peek()",))
    functions, calls = kernel(scope, width)
    scope = replace(scope, arrays=(*shared, local), calls=tuple(calls))
    parts = [[call] for call in calls] + [nests(scope, 4), nests(scope, 4)]
    for make in dice.sample([*IDIOMS, stencil], dice.pick(1, 2)):
        idiom = make(dice, make.__name__)
        functions += idiom.definition
        parts.append(idiom.uses)
    dice.shuffle(parts)
    initial = braced(dice.pick("n", "x", "0", "7", "-2")
                     for _ in range(dice.randint(0, 6)))
    lines = [
        f"int {', '.join(inputs)}, g = 3, gi, gj, limit; float z;",
        " ".join(map(declaration, shared)), *HELPERS, *functions,
        "int main() {", " ".join(f"{name} = getint();" for name in inputs),
        "int i = 0, j = 0, k = 0, s = 0, t = 1; float y = 1.5;",
        f"int c[{SHORT}] = {initial};",
        *(filled(dice, array) for array in shared if array.holds != "sum"),
        *(line for part in parts for line in part),
        "show(s); show(t); show(peek()); show(limit);",
        "putfloat(y); putch(32); putfloat(z); putch(10);",
        *map(printed, scope.arrays), "return 0; }"]
    return Program(plain(filter(None, lines)),
                   stdin=" ".join(map(str, inputs.values())) + "\n")
