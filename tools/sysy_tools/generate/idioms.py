"""Functions that the optimiser should shorten, and near misses of them."""

from dataclasses import dataclass

from .dice import Dice


@dataclass(frozen=True)
class Idiom:
    definition: list[str]
    uses: list[str]  # Statements of main.


def word(dice: Dice) -> str:
    """An argument from anywhere in the range of int."""
    return dice.pick("x", "-x", "n", "d", "top", "top + 1", "0", "1", "-1",
                     "a[3]", "x * x", "top / 3", "x % 1000", "12345",
                     str(dice.getrandbits(31)))


def shown(calls: list[str]) -> list[str]:
    return [f"show({call});" for call in calls]


def tree_recursion(dice: Dice, name: str) -> Idiom:
    base = dice.pick("1", "u", "v", "g", "p[u + 2]", "a[u + 2] + v", "peek()")
    extra = dice.pick("", "", " + g", " + p[u]", " - b[u]", " % 1009", " * v")
    second = dice.pick("v", "v", "v - 1", "v + u", "v * 3 + 1", "-v", "p[u]")
    first = f"{name}(u - 1, {dice.mostly('v', 'v * 3')}, p)"
    other = f"{name}(u - {dice.pick(1, 2, 2, 3)}, {second}, p)"
    effect = dice.mostly("", "g = g + 1;", "p[u] = p[u] + 1;", "bump(u);")
    combine = dice.pick("return l + r", "return l * 3 - r", "return l + r",
                        "if (l > r) return l + 1; return r")
    if dice.chance(0.2):
        other = dice.pick("u", "p[u]")  # Linear, so it may become a loop.
    result = dice.mostly("int", "float")
    if result == "float":
        base, extra, combine = "v % 7 * 0.3", "", "return l * 0.7 + r"
    definition = [
        f"{result} {name}(int u, int v, int p[]) {{",
        f"if (u {dice.pick('<= 0', '< 2')}) return {base};", effect,
        f"{result} l = {first}; {result} r = {other};",
        f"{combine}{extra};", "}"]
    call = (f"show({name}({dice.pick('n / 2 + 2', 'm % 10', '9')}, "
            f"{dice.pick('m', '3', 'x')}, {{}}));")
    change = dice.pick("g = g + 3;", "a[2] = a[2] + 1; b[2] = i;", "bump(5);")
    return Idiom(definition, [
        f"i = 0; while (i < {dice.pick('2', '3', 'm % 4')}) {{",
        call.format("a"), change, call.format(dice.pick("a", "b")),
        "i = i + 1; }"])


def series(dice: Dice, name: str) -> Idiom:
    term = dice.pick("i", "i * i", "i * i * i", "v", "i * v + 3", "w",
                     "(i + 1) * (i - v)", "2 * i + 1", "7")
    term = dice.mostly(term, "i / 2", "r", "i % 3", "a[5]")
    modulus = dice.pick("1009", "998244353", "1000000007", "2147483647", "d",
                        "65536", "-7")
    update = dice.pick(f"r + {term}", f"r - {term}",
                       f"(r + {term}) % {modulus}",
                       f"(r + {term}) % {modulus}")
    update = dice.mostly(update, f"r + {term} % {modulus}", f"r * 2 + {term}")
    steps = [f"r = {update};", f"w = w + {dice.pick('i', '3', 'v')};"]
    dice.shuffle(steps)
    first, step = dice.pick("0", "1", "-5", "m"), dice.pick(1, 1, 1, 2, 7)
    loop = dice.pick((first, "i < u", step), (first, "i <= u", step),
                     ("u", f"i > {first}", -step))
    return Idiom(
        [f"int {name}(int u, int v, int r) {{",
         f"int w = 1, i = {loop[0]}; while ({loop[1]}) {{", *steps,
         f"i = i + {loop[2]}; }}",
         f"return r{dice.pick('', '', ' + w', ' + i')};", "}"],
        shown([f"{name}({dice.pick('n', 'n * 5000', 'd % 99', 'm * 40')}, "
               f"{dice.pick('m', word(dice))}, {dice.pick('0', word(dice))})"
               for _ in range(4)]))


def scaling(dice: Dice, name: str) -> Idiom:
    """Repeated doubling and halving: shifts, in a language without them."""
    factor = dice.mostly(dice.pick(2, 2, 4, 16, 256), 3, -2, 6)
    update = dice.pick(f"v * {factor}", f"v / {factor}", f"v / {factor}",
                       "v + v")
    update = dice.mostly(update, f"{update} + 1", f"(v + 1) / {factor}",
                         f"{update} % 1009")
    condition, step = dice.pick(("i < u", "i = i + 1;"),
                                ("u > 0", "u = u - 1;"),
                                ("i < u && v != 0", "i = i + 1;"))
    return Idiom(
        [f"int {name}(int u, int v) {{", f"int i = 0; while ({condition}) {{",
         f"v = {update};", f"{step} }}",
         f"return v{dice.pick('', '', ' + i')};", "}"],
        shown([f"{name}({dice.pick('n', 'm', 'd % 40', 'n + 20', '31', '32')},"
               f" {word(dice)})" for _ in range(5)]))


def bit_serial(dice: Dice, name: str) -> Idiom:
    left = dice.mostly("u % 2", "u % 3", "u % 4", "(u + 1) % 2")
    test = dice.pick(
        f"{left} == 1 && v % 2 == 1", f"{left} && v % 2", f"{left} || v % 2",
        f"{left} != v % 2", f"{left} == v % 2", f"({left} + v % 2) % 2",
        f"{left} == 1", f"{left} > v % 2", f"!({left})",
        f"{left} + v % 2 == 1")
    add = dice.pick(f"if ({test}) r = r + w;", f"if ({test}) r = r + w;",
                    f"if ({test}) r = r + 1;", f"r = r + ({test}) * w;",
                    f"r = r + {left} * (v % 2) * w;", f"r = r + {left};")
    add = dice.mostly(add, f"r = r * 2 + {left};", f"if ({test}) r = r + i;",
                      f"if ({test}) r = w;", f"if ({test}) break;")
    condition = dice.pick(
        "i < 32", "i < 32", "i < 31", "i < 16", "i < n", "i < 40", "u > 0",
        "u", "u || v", "u > 0 || v > 0", "u > 0 && v > 0", "u != 0 && i < 9")
    steps = [f"u = u / {dice.mostly(2, 4, 3)};", "v = v / 2;", "i = i + 1;",
             dice.mostly(dice.pick("w = w * 2;", "w = w + w;"), "w = w * 3;")]
    dice.shuffle(steps)
    result = dice.mostly("r", "r + w", "r + u", "r + i")
    return Idiom(
        [f"int {name}(int u, int v) {{",
         f"int r = {dice.mostly('0', 'v', '5')}, i = 0, "
         f"w = {dice.mostly('1', '3', 'm')};", f"while ({condition}) {{", add,
         " ".join(steps) + " }", f"return {result};", "}"],
        shown([f"{name}({word(dice)}, {word(dice)})" for _ in range(5)]))


def modular_product(dice: Dice, name: str) -> Idiom:
    modulus = dice.pick("998244353", "10007", "1073741824", "q", "q",
                        dice.pick("1", "1073741827", "2147483647"))

    def reduced(variable: str, total: str) -> str:
        usual = f"{variable} = ({total}) % {modulus};"
        subtracted = (f"{variable} = {total}; if ({variable} "
                      f"{dice.mostly('>=', '>')} {modulus}) "
                      f"{variable} = {variable} - {modulus};")
        return dice.mostly(dice.pick(usual, usual, subtracted),
                           f"{variable} = {total};",
                           f"{variable} = ({total} + 1) % {modulus};")

    odd = dice.mostly(dice.pick("v % 2 == 1", "v % 2", "v % 2 != 0"),
                      "v % 2 == 0", "v % 4 == 1")
    add = f"if ({odd}) {{ {reduced('r', 'r + u')} }}"
    if dice.chance(0.5):
        body = [f"int r = {dice.mostly('0', '1', 'u')};",
                f"while ({dice.mostly(dice.pick('v > 0', 'v'), 'v > 1')}) {{",
                add, reduced("u", dice.pick("u + u", "u * 2")), "v = v / 2; }"]
    else:
        one = dice.mostly(f"u % {modulus}", "u", "1")
        body = [f"if (v {dice.pick('==', '<=')} 0) return 0;",
                dice.pick("", f"if (v == 1) return {one};"),
                f"int r = {name}(u, v / 2, q);",
                reduced("r", dice.pick("r + r", "r * 2")), add]
    moduli = ("x % 5000 + 5001", "top / 2", "top", "d", "1000000007")
    return Idiom(
        [f"int {name}(int u, int v, int q) {{", *body, "return r;", "}"],
        shown([f"{name}({dice.pick('n', 'top / 5', word(dice))}, "
               f"{dice.pick('top / 7', word(dice))}, {dice.choice(moduli)})"
               for _ in range(5)]))


def table(dice: Dice, name: str) -> Idiom:
    local = dice.chance(0.5)
    cells = f"{name}_table"
    first = dice.mostly("1", "u", "g", "n")
    last = f"{cells}[i - 1]"
    rule = dice.pick(f"{last} * 2", f"{last} * i % 1009", "i * i - 40",
                     f"{last} + {cells}[i / 2]", f"{last} * 1103515245 + 1",
                     f"{last} * 0.5 + i")
    rule = dice.mostly(rule, f"{cells}[i] + i", "i + g", f"{last} + u")
    if "0.5" in rule:
        first = "1"  # Keeps the conversion to int in range.
    read = f"{cells}[u % 12 + 12]"
    return Idiom(
        ["" if local else f"int {cells}[24];", f"int {name}(int u) {{",
         f"int {cells}[24] = {{}};" if local else "",
         f"int r = {dice.mostly('0', read)};", f"{cells}[0] = {first};",
         f"int i = 1; while (i < {dice.mostly('24', '20', 'n')}) {{",
         f"{cells}[i] = {rule};", "i = i + 1; }",
         dice.mostly("", f"{cells}[n] = 9;"), f"return r + {read};", "}"],
        shown([f"{name}({word(dice)})" for _ in range(3)]))


IDIOMS = (tree_recursion, series, scaling, bit_serial, modular_product, table)
