"""Arrays of random shapes, with random legal braces."""

from .aggregates import Scalar, array_of, declarator
from .braces import Initializer, Variable
from .dice import Dice
from .program import CLANG, Program, dumped, for_each, plain, put, subscripts

ARRAYS = 12


def random_shape(dice: Dice) -> list[int]:
    shape = [dice.randint(1, 4) for _ in range(dice.pick(0, 1, 2, 2, 3, 3, 4))]
    if 0 < len(shape) < 4 and dice.chance(0.15):
        # Large and mostly zero: compilers fill these another way.
        shape[dice.randrange(len(shape))] = dice.pick(17, 64, 300)
    return shape


def generate(dice: Dice) -> Program:
    file_scope = ["const int K = 6, T[2][2] = {{3}, -4, 5};"]
    body: list[str] = []
    for number in range(ARRAYS):
        name, shape = f"v{number}", random_shape(dice)
        scalar = dice.pick("int", "int", "float")
        is_local, is_const = dice.chance(0.55), dice.chance(0.3)
        variable = Variable(name, array_of(Scalar(scalar), shape))
        operands = ["K", "T[1][0]", "T[0][1]", "7 / 2"]
        if is_local and not is_const:
            operands += ["x", "x", "round", "x * round"] * dice.pick(0, 2, 2)
        values = Initializer(dice, variable, operands).list_for()
        (body if is_local else file_scope).append(
            f"{'const ' * is_const}{declarator(variable.type, name)} "
            f"= {values};")
        element = name + subscripts(map(dice.randrange, shape))
        body.append(put(element, scalar))  # This one may be folded.
        if dice.chance(0.85):
            body.append(dumped(name, shape, scalar))
        if not is_const and dice.chance(0.6):
            # The next round must fill a local with zeros again.
            body.append(for_each(name, shape, "@ = x;"))
    lines = [*file_scope, "int main() {", "int x = getint(), i, j, k, l;",
             "int round = 0; while (round < 2) {", *body,
             "round = round + 1; }", "return 0; }"]
    return Program(plain(lines), f"{dice.randint(1, 999)}\n", reference=CLANG)
