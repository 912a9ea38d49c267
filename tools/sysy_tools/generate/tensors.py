"""Tensor programs, line for line with a twin in plain C."""

import math
from dataclasses import replace

from .dice import Dice
from .program import Line, Program, braced, dumped, subscripts
from .tensor_expressions import Builder, Shape, Tensor, loop


def declaration(dice: Dice, tensor: Tensor, operands: list[str]) -> Line:
    def value() -> str:
        if operands and dice.chance(0.2):
            return dice.choice(operands)
        number = dice.randint(-99, 99)
        return str(number / 10 if tensor.scalar == "float" else number)

    count = math.prod(tensor.shape)
    values = braced(value() for _ in range(dice.mostly(count, count // 2, 0)))
    text = (f"{tensor.scalar} {tensor.name}{subscripts(tensor.shape)} "
            f"= {values};")
    return Line(f"{'const ' * tensor.is_const}tensor {text}", text)


def assignment(builder: Builder) -> Line:
    dice = builder.dice
    target = dice.choice([t for t in builder.tensors if not t.is_const])
    shape = target.shape[dice.pick(0, 0, 0, 1, 1, 2) + target.is_parameter:]
    source = builder.expression(dice.mostly(shape, ()), dice.pick(1, 2, 2, 3))
    value = builder.converted(source, target.scalar)
    place, pointer = builder.view(target, shape)
    return Line(f"{place} = {value.text};", builder.take_twin(
        loop(shape, f"{pointer}[z] = {value.element};")))


def statements(builder: Builder, count: int) -> list[Line]:
    dice = builder.dice
    lines = []
    for _ in range(count):
        if builder.counters or dice.chance(0.75):
            lines.append(assignment(builder))
        elif dice.chance(0.4):
            lines += [Line(f"if (x % {dice.randint(2, 3)}) {{"),
                      assignment(builder), Line("}")]
        else:
            inside = replace(builder, counters=("n",))
            lines += [Line("{ int n = 0; while (n < 2) {"),
                      *statements(inside, dice.pick(1, 2)),
                      Line("n = n + 1; } }")]
    return lines


def returning(builder: Builder, function: Tensor) -> list[Line]:
    """A function that changes tensors which its caller may have just read."""
    def result(before: str, after: str) -> Line:
        value = builder.converted(builder.expression(function.shape, 1),
                                  function.scalar)
        copy = loop(function.shape, f"out[z] = {value.element};")
        return Line(f"{before}return {value.text};{after}",
                    before + builder.take_twin(f"{copy} return;") + after)

    return [Line(f"tensor {function.scalar} {function.name}(int s) {{",
                 f"void {function.name}({function.scalar} *out, int s) {{"),
            *statements(builder, builder.dice.pick(0, 1, 1)),
            result("if (s % 2) ", ""), result("", " }")]


def kernel(builder: Builder, cube: Tensor) -> list[Line]:
    """Its parameters may be views of each other, and of a global."""
    shapes = {"p": cube.shape, "q": cube.shape, "r": cube.shape[1:]}
    parameters = [Tensor(name, cube.scalar, shape, is_parameter=True)
                  for name, shape in shapes.items()]
    header = "void kernel(" + ", ".join(
        f"tensor {p.scalar} {p.name}[]{subscripts(p.shape[1:])}"
        for p in parameters) + ") {"
    inside = replace(builder, tensors=builder.tensors + parameters * 4)
    return [Line(header, header.replace("tensor ", "")),
            *statements(inside, 3), Line("}")]


def generate(dice: Dice) -> Program:
    rows, columns = (dice.mostly(dice.randint(1, 5), 8, 9, 17)
                     for _ in range(2))
    usual = dice.pick("int", "float")

    def tensor(name: str, shape: Shape) -> Tensor:
        return Tensor(name, dice.mostly(usual, "int", "float"), shape)

    # A product needs a matrix of each pair of extents.
    matrices = [(rows, columns), (columns, rows), (rows, rows),
                (columns, columns)]
    cube = tensor("cube", (2, rows, columns))
    shared = [cube, replace(cube, name="other"), tensor("v", (columns,)),
              replace(tensor("fixed", matrices[0]), is_const=True),
              *map(tensor, "abcd", matrices)]
    builder = Builder(dice, (rows, columns), shared, [])
    lines = [Line("int x, calls;"),
             *(declaration(dice, each, []) for each in shared),
             Line("int next() { calls = calls + 1; "
                  "a[0][0] = calls % 50; return calls; }")]
    for name in "fg"[:dice.randint(0, 2)]:
        function = tensor(name, dice.pick(*matrices, matrices[0], (columns,)))
        lines += returning(builder, function)
        builder.functions.append(function)
    lines += kernel(builder, cube)
    local = [tensor(name, dice.choice(matrices)) for name in ("u", "w")]
    builder.tensors = shared + local
    lines += [Line("int main() {"), Line("x = getint(); int i, j, k;"),
              *(declaration(dice, each, ["x"]) for each in local)]
    for _ in range(2):
        p, q, r = dice.choices(("cube", "cube", "other"), k=3)
        lines += [*statements(builder, dice.randint(1, 3)),
                  Line(f"kernel({p}, {q}, {r}[{dice.pick(0, 1, 'x % 2')}]);")]
    lines += [Line(dumped(each.name, each.shape, each.scalar))
              for each in builder.tensors]
    lines.append(Line("putint(calls); return 0; }"))
    return Program(tuple(lines), f"{dice.randint(0, 50)}\n",
                   ("-std=sysy2026",))
