"""Turns the layout that sysyc gave generated records into C assertions."""

import re

from ..process import Failure

DEFINITION = re.compile(r"^(?:typedef )?(struct|union) (\w+) \{.*$", re.M)
RECORD = re.compile(r'!sysy\.record<"(\w+)", size = (\d+), align = (\d+)')
# A member's name and its offset stand on either side of its type.
MEMBER_EDGE = re.compile(r'(?<!record)<"(\w+)", |>, (\d+)>')


def member_offsets(ir: str) -> dict[str, str]:
    offsets, unfinished = {}, []
    for name, offset in MEMBER_EDGE.findall(ir):
        if name:
            unfinished.append(name)
        elif unfinished:
            offsets[unfinished.pop()] = offset
    return offsets


def layout_assertions(source: str, ir: str) -> str:
    """A C file that compiles only if the C compiler's layout is the same."""
    records = {tag: rest for tag, *rest in RECORD.findall(ir)}
    offsets = member_offsets(ir)
    lines = []
    for definition in DEFINITION.finditer(source):
        keyword, tag = definition.groups()
        members = re.findall(rf"\b{tag}m\d+", definition[0])
        lines.append(definition[0])
        if records and tag not in records:
            continue  # Reduction has deleted its variables.
        if not records or not offsets.keys() >= set(members):
            raise Failure(f"the IR does not give the layout of {tag}")
        spelling, (size, alignment) = f"{keyword} {tag}", records[tag]
        facts = [f"sizeof({spelling}) == {size}",
                 f"_Alignof({spelling}) == {alignment}",
                 *(f"__builtin_offsetof({spelling}, {member}) == "
                   f"{offsets[member]}" for member in members)]
        lines += [f'_Static_assert({fact}, "");' for fact in facts]
    return "\n".join(lines) + "\n"
