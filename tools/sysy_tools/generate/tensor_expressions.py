"""Tensor expressions, each with the plain C loops that compute it.

The twin copies every operand into a flat temporary, from left to right. That
is the definition of both the order of effects and of seeing old values.
"""

import math
import re
from dataclasses import dataclass, field

from .dice import Dice
from .program import subscripts

Shape = tuple[int, ...]
# No float that is stored exceeds this, so none overflows in an expression.
FLOAT_LIMIT = 100.0
INT_LIMIT = 2.0 ** 31
NUMBER = re.compile(r"\d[\d.e+-]*")


@dataclass(frozen=True)
class Tensor:
    """A variable, a parameter or a function's result."""

    name: str
    scalar: str
    shape: Shape
    is_parameter: bool = False
    is_const: bool = False


@dataclass(frozen=True)
class Value:
    text: str
    temporary: str
    scalar: str
    shape: Shape
    bound: float  # On the magnitude of each element.

    @property
    def element(self) -> str:
        return f"{self.temporary}[{'z' if self.shape else '0'}]"


def common(left: Value, right: Value) -> str:
    return "float" if "float" in (left.scalar, right.scalar) else "int"


def loop(shape: Shape, statement: str) -> str:
    return f"for (int z = 0; z < {math.prod(shape)}; z++) {statement}"


@dataclass
class Builder:
    dice: Dice
    extents: Shape
    tensors: list[Tensor]
    functions: list[Tensor]
    counters: tuple[str, ...] = ()  # Each is 0 or 1.
    steps: list[str] = field(default_factory=list)

    def take_twin(self, last: str) -> str:
        twin = f"{{ {' '.join(self.steps)} {last} }}"
        self.steps.clear()
        return twin

    def define(self, text: str, scalar: str, shape: Shape,
               element: str, bound: float | None = None) -> Value:
        name = f"t{len(self.steps)}"
        self.steps.append(f"{scalar} {name}[{math.prod(shape)}]; "
                          + loop(shape, f"{name}[z] = {element};"))
        if bound is None:
            bound = FLOAT_LIMIT if scalar == "float" else INT_LIMIT
        return Value(text, name, scalar, shape,
                     bound if scalar == "float" else min(bound, INT_LIMIT))

    def same_in_c(self, text: str, scalar: str = "int") -> Value:
        return self.define(text, scalar, (), text,
                           float(text) if NUMBER.fullmatch(text) else None)

    def subscript(self, extent: int) -> Value:
        dice = self.dice
        if dice.chance(0.5):
            return self.same_in_c(str(dice.randrange(extent)))
        index = dice.pick("x", "x", "next()", *self.counters * 2)
        return self.same_in_c(f"{index} % {extent}")

    def holders(self, shape: Shape) -> list[Tensor]:
        """The tensors that have this shape, or a view with it."""
        return [tensor for tensor in self.tensors
                if tensor.shape[len(tensor.shape) - len(shape):] == shape
                and len(tensor.shape) >= len(shape) + tensor.is_parameter]

    def view(self, tensor: Tensor, shape: Shape) -> tuple[str, str]:
        """A place, and the twin's pointer to it."""
        at = [self.subscript(extent)
              for extent in tensor.shape[:len(tensor.shape) - len(shape)]]
        twin = tensor.name + subscripts(index.element for index in at)
        return (tensor.name + subscripts(index.text for index in at),
                f"(({tensor.scalar} *)&{twin})")

    def call(self, function: Tensor) -> Value:
        argument = self.dice.pick("x", "0", "1", *self.counters)
        result = self.define(f"{function.name}({argument})", function.scalar,
                             function.shape, "0")
        self.steps.append(f"{function.name}({result.temporary}, {argument});")
        return result

    def leaf(self, shape: Shape) -> Value:
        dice = self.dice
        functions = [f for f in self.functions if f.shape == shape]
        if functions and dice.chance(0.25):
            return self.call(dice.choice(functions))
        if not shape and dice.chance(0.6):
            if dice.chance(0.25):
                return self.same_in_c(dice.pick("0.3", "1.5", "2.0"), "float")
            return self.same_in_c(dice.pick("x", "next()", "0", "1", "3",
                                            "65537", *self.counters))
        tensor = dice.choice(self.holders(shape))
        text, pointer = self.view(tensor, shape)
        return self.define(text, tensor.scalar, shape, f"{pointer}[z]")

    def binary(self, left: Value, operator: str, right: Value) -> Value:
        bound = {"*": left.bound * right.bound, "/": left.bound,
                 "%": right.bound}.get(operator, left.bound + right.bound)
        return self.define(f"({left.text} {operator} {right.text})",
                           common(left, right), left.shape or right.shape,
                           f"{left.element} {operator} {right.element}", bound)

    def with_literal(self, left: Value, operator: str, number: float) -> Value:
        literal = self.same_in_c(str(number), type(number).__name__)
        return self.binary(left, operator, literal)

    def scaled(self, value: Value, limit: float) -> Value:
        """The same expression, made to fit if it might exceed the limit."""
        if value.bound <= limit:
            return value
        if value.scalar == "int":
            return self.with_literal(value, "%", 97)
        factor = float(f"{0.9 * limit / value.bound:.2g}")
        return self.with_literal(value, "*", factor)

    def converted(self, value: Value, scalar: str) -> Value:
        if scalar == "float":
            return self.scaled(value, FLOAT_LIMIT)
        return self.scaled(value, 1e9) if value.scalar == "float" else value

    def operand(self, shape: Shape, depth: int) -> Value:
        """Ints are often cut down, or they would swamp the floats."""
        value = self.expression(shape, depth)
        if value.scalar == "float":
            return self.scaled(value, 1e9)
        return self.scaled(value, 97) if self.dice.chance(0.3) else value

    def divisor(self, shape: Shape) -> Value:
        """Its magnitude is at least 1."""
        value = self.leaf(shape)
        if value.scalar == "float":
            return self.with_literal(self.scaled(value, 4), "+", 5.5)
        return self.with_literal(self.with_literal(value, "%", 5),
                                 self.dice.choice("+-"), 7)

    def product(self, shape: Shape, depth: int) -> Value:
        (rows, columns), inner = shape, self.dice.choice(self.extents)
        left = self.operand((rows, inner), depth)
        right = self.operand((inner, columns), depth)
        result = self.define(
            f"({left.text} @ {right.text})", common(left, right), shape, "0",
            left.bound * right.bound * inner)
        self.steps.append(loop(
            shape, f"for (int y = 0; y < {inner}; y++) {result.element} += "
            f"{left.temporary}[z / {columns} * {inner} + y] * "
            f"{right.temporary}[y * {columns} + z % {columns}];"))
        return result

    def expression(self, shape: Shape, depth: int) -> Value:
        dice = self.dice
        if depth == 0 or dice.chance(0.2):
            return self.leaf(shape)
        if len(shape) == 2 and dice.chance(0.3):
            return self.product(shape, depth - 1)
        if dice.chance(0.1):
            value, sign = self.expression(shape, depth - 1), dice.choice("--+")
            return self.define(f"({sign}{value.text})", value.scalar, shape,
                               sign + value.element, value.bound)
        shapes = dice.pick((shape, shape), (shape, shape), (shape, ()),
                           ((), shape))
        left = self.operand(shapes[0], depth - 1)
        if left.shape == shape and dice.chance(0.2):
            right = self.divisor(shapes[1])
            operators = "/%" if common(left, right) == "int" else "/"
            return self.binary(left, dice.choice(operators), right)
        return self.binary(left, dice.choice("++--*"),
                           self.operand(shapes[1], depth - 1))
