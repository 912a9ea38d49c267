"""Nested structs and unions, with random initialisers."""

from dataclasses import replace

from .aggregates import (ArrayOf, Record, Scalar, Type, array_of, declarator,
                         scalar_count)
from .braces import Initializer, Variable
from .dice import Dice
from .program import CLANG, Program, plain, put

TYPES = 8
MAX_NESTED_SCALARS = 24


def bit_field(dice: Dice, least: int) -> Scalar:
    if dice.chance(0.2):
        return Scalar("char", dice.randint(least, 8))
    return Scalar("int", dice.pick(least, dice.randint(1, 9),
                                   dice.randint(1, 9), dice.randint(10, 32)))


def member_type(dice: Dice, earlier: list[Record]) -> Type:
    element: Type = Scalar(dice.pick("int", "float", "char", "char"))
    if earlier and dice.chance(0.5):
        element = dice.choice(earlier)
    shape = [dice.randint(1, 4) for _ in range(dice.pick(0, 0, 0, 1, 1, 2))]
    member = array_of(element, shape)
    if scalar_count(member) > MAX_NESTED_SCALARS:
        return member_type(dice, earlier)
    return member


def define(dice: Dice, earlier: list[Record]) -> tuple[Record, str]:
    """The layout check tells tags and bit-fields by their names."""
    keyword = dice.pick("struct", "struct", "union")
    tag = f"{keyword[0]}{len(earlier)}"
    members, fields = [], []
    bit_fields = dice.pick(0.0, 0.2, 0.7)
    for number in range(dice.randint(1, 5)):
        if dice.chance(bit_fields / 3):
            fields.append(declarator(bit_field(dice, 0), ""))
        member: tuple[str, Type] = (
            (f"{tag}b{number}", bit_field(dice, 1)) if dice.chance(bit_fields)
            else (f"{tag}m{number}", member_type(dice, earlier)))
        members.append(member)
        fields.append(declarator(member[1], member[0]))
    if dice.chance(bit_fields / 3):
        fields.append(declarator(bit_field(dice, 0), ""))
    spelling = f"{keyword} {tag}"
    definition = f"{spelling} {{ {'; '.join(fields)}; }}"
    if dice.chance(0.3):
        spelling = tag.upper()
        definition = f"typedef {definition} {spelling}"
    return Record(spelling, keyword == "union", tuple(members)), definition


def declare(initializer: Initializer) -> str:
    variable, values = initializer.variable, initializer.list_for()
    if (isinstance(variable.type, ArrayOf) and initializer.extent
            and initializer.dice.chance(0.5)):
        variable.type = replace(variable.type, extent=initializer.extent)
        unsized = declarator(variable.type.element, f"{variable.name}[]")
        return f"{unsized} = {values};"
    return f"{declarator(variable.type, variable.name)} = {values};"


def dump(variable: Variable) -> str:
    return " ".join([*(put(variable.name + path, scalar.spelling)
                       for path, scalar in variable.scalars()), "putch(10);"])


def store(initializer: Initializer) -> str:
    """Assigns one member, which must leave its neighbours alone."""
    variable = initializer.variable
    path, scalar = initializer.dice.choice(list(variable.scalars()))
    return f"{variable.name}{path} = {initializer.value(scalar)};"


def generate(dice: Dice) -> Program:
    records: list[Record] = []
    values: list[Variable] = []
    file_scope: list[str] = []
    body: list[str] = []
    for number in range(TYPES):
        record, definition = define(dice, records)
        records.append(record)
        file_scope.append(definition + ";")
        for name in (f"g{number}", f"v{number}"):
            is_local = name.startswith("v")
            shape = [dice.randint(1, 3)] if dice.chance(0.25) else []
            variable = Variable(name, array_of(record, shape))
            initializer = Initializer(
                dice, variable, operands=["x"] if is_local else [],
                records=tuple(values) if is_local else (),
                designators=dice.chance(0.6))
            (body if is_local else file_scope).append(declare(initializer))
            if dice.chance(0.3):
                body.append(store(initializer))
            if not shape and dice.chance(0.3):
                spelling = record.spelling
                file_scope.append(f"{spelling} pass_{name}({spelling} value) "
                                  "{ return value; }")
                variable = replace(variable, name=f"{name}_copy")
                body.append(f"{spelling} {variable.name}; "
                            f"{variable.name} = pass_{name}({name});")
            body.append(dump(variable))
            values.append(variable)
    lines = [*file_scope, "int main() {", "int x = getint();", *body,
             "return 0; }"]
    return Program(plain(lines), f"{dice.randint(1, 999)}\n",
                   ("-std=sysy-ext",), CLANG)
