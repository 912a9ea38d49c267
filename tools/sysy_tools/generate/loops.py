"""Loop nests that end, with their conditions and exits.

A loop's first line sets its counter and its last line steps it, so that
deleting the lines in between leaves a loop that still ends.
"""

from dataclasses import dataclass, replace

from .expressions import Ranged, Scope, constant


@dataclass(frozen=True)
class Loop:
    start: str
    condition: str
    step: str
    counter: Ranged  # What the body may use in subscripts.


def stepping(name: str, step: int) -> str:
    return f"{name} = {name} {'+' if step > 0 else '-'} {abs(step)};"


def bounds(scope: Scope) -> tuple[Ranged, Ranged]:
    dice = scope.dice
    low = constant(dice.pick(0, 0, 0, 1, 1, 2))
    high = dice.pick(*scope.sizes, scope.sizes[0], scope.sizes[0],
                     constant(dice.pick(2, 3, 4, 8, 13, 16)))
    if scope.counters and dice.chance(0.25):
        outer = scope.counter().plus(dice.pick(0, 1))
        return (outer, high) if dice.chance(0.5) else (low, outer)
    return low, high.plus(dice.pick(0, 0, 0, -1))


def counted(scope: Scope, name: str) -> Loop:
    dice = scope.dice
    low, high = bounds(scope)
    step = 1 if dice.chance(0.8) else dice.pick(2, 2, 3, 5)
    predicates = ["<", "<", "<", "<="]
    if step == 1 and low.high <= high.low:
        predicates.append("!=")
    predicate = dice.choice(predicates)
    strict = predicate != "<="
    if dice.chance(0.75):
        start, left, right = low, name, high.text
        counter = Ranged(name, low.low, high.high - strict)
    else:
        start, left, right, step = high, low.text, name, -step
        counter = Ranged(name, low.low + strict, high.high)
    condition = dice.pick(f"{left} {predicate} {right}",
                          f"{right} {predicate.replace('<', '>')} {left}")
    if not scope.tidy and dice.chance(0.12):
        condition += " && " + dice.pick(
            f"{name} < {dice.choice(scope.sizes).text}",
            f"{name} * {name} < 90", f"({scope.condition()})")
    counter = replace(counter, high=max(counter.low, counter.high))
    return Loop(f"{name} = {start.text};", condition, stepping(name, step),
                counter)


def extreme(scope: Scope, name: str) -> Loop:
    """The counter ends at a limit of int, or wraps past it."""
    dice, size = scope.dice, scope.dice.choice(scope.sizes)
    step = dice.pick(1, 1, 2, 3)
    if dice.chance(0.5):
        limit = dice.pick("top", "2147483647")
        start = f"({limit} - {size.text})"
        conditions = [f"{name} <= {limit} - {step}", f"{name} > 0",
                      f"{name} < {limit} - {step - 1}",
                      f"{name} + {step} > {name}"]
        distance = f"{name} - {start}"
    else:
        limit = dice.pick("(top + 1)", "(-2147483647 - 1)")
        start = f"({limit} + {size.text})"
        conditions = [f"{name} >= {limit} + {step}", f"{name} < 0",
                      f"{name} > {limit} + {step - 1}"]
        distance, step = f"{start} - {name}", -step
    if abs(step) == 1:
        conditions.append(f"{name} != {limit} + {3 * step}")
    return Loop(f"{name} = {start};", dice.choice(conditions),
                stepping(name, step), Ranged(distance, 0, size.high + 2))


def irregular(scope: Scope, name: str) -> Loop:
    """The bound moves, or the step is no constant."""
    size = scope.dice.choice(scope.sizes)
    counter = Ranged(name, 0, size.high)
    start, condition = f"{name} = 0;", f"{name} < {size.text}"
    shrink = scope.dice.pick("shrink();", "limit = limit - 1;")
    return scope.dice.pick(
        Loop(f"limit = {size.text}; {start}", f"{name} < limit && {condition}",
             f"{stepping(name, 1)} {shrink}", counter),
        Loop(start, condition, f"{name} = {name} * 2 + 1;", counter),
        Loop(start, condition, f"{name} = {name} + m + 1;", counter),
        Loop(f"{name} = {size.text};", f"{name} >= 0",
             f"{name} = {name} - m % 3 - 1;", counter),
        Loop(f"{name} = top - {size.text};", f"{name} > 0",
             f"{name} = {name} + m % 3 + 1;",
             Ranged(f"{name} - (top - {size.text})", 0, size.high)),
        Loop(start, condition,
             f"{name} = {name} + 2 + {scope.element()} % 2;", counter))


def header(scope: Scope) -> Loop:
    name = scope.free_counters[0]
    if scope.dice.chance(0.95 if scope.tidy else 0.7):
        return counted(scope, name)
    return scope.dice.pick(extreme, irregular)(scope, name)


def guarded(scope: Scope, loop: Loop, depth: int) -> list[str]:
    dice, counter = scope.dice, scope.counter()
    inside, condition = scope, scope.condition()
    if counter.low <= 0 < counter.high and dice.chance(0.3):
        # This makes a[i - 1] safe, but only under the condition.
        inside = scope.with_counter(replace(counter, low=1))
        condition = f"{counter.text} {dice.pick('> 0', '>= 1')}"
    lines = [f"if ({condition}) {{", *statement(inside, loop, depth)]
    if dice.chance(0.35):
        lines += ["} else {", scope.assignment()]
    return [*lines, "}"]


def statement(scope: Scope, loop: Loop, depth: int) -> list[str]:
    dice = scope.dice
    if dice.chance(0.2):
        return guarded(scope, loop, depth)
    if depth > 0:
        return nest(scope, depth)
    if scope.tidy or dice.chance(0.7):
        return [scope.assignment()]
    leave = dice.pick("break;", f"{{ {loop.step} continue; }}")
    if not scope.calls and dice.chance(0.3):
        leave = f"return {scope.integer(1)};"
    return [dice.pick(
        f"if ({scope.condition()}) {leave}",
        f"if ({scope.condition()}) {leave}",
        f"{{ int w[4] = {{{scope.leaf()}, {scope.leaf()}}}; "
        f"w[{scope.leaf()} % 2 + 1] = 5; s = s + w[1] - w[2] + w[0]; }}",
        dice.choice(scope.calls) if scope.calls and len(scope.counters) == 1
        else f"bump({scope.leaf()});")]


def around(scope: Scope, loop: Loop, depth: int) -> list[str]:
    dice, name = scope.dice, scope.free_counters[0]
    inside = replace(scope, free_counters=scope.free_counters[1:],
                     values=(*scope.values, name))
    # Iterations that ignore their counter repeat or overwrite each other.
    if dice.chance(0.9):
        inside = inside.with_counter(loop.counter)
    body = statement(inside, loop, depth - 1)
    for _ in range(dice.pick(0, 0, 1, 2 if depth == 1 else 0)):
        more = statement(inside, loop, 0)
        body = dice.pick(body + more, more + body)
    if depth > 1 and dice.chance(0.15):
        total = dice.choice(scope.scalars)
        body = [f"{total} = 0;", *body, f"{inside.element()} = {total};"]
    return [f"{loop.start} while ({loop.condition}) {{", *body,
            f"{loop.step} }}"]


def nest(scope: Scope, depth: int) -> list[str]:
    loop = header(scope)
    lines = around(scope, loop, depth)
    if scope.dice.chance(0.25 if depth == 1 else 0.08):
        lines += around(scope, loop, depth)  # A neighbour to fuse with.
    if scope.dice.chance(0.2):
        lines.append(f"s = s * 5 + {scope.free_counters[0]};")
    return lines


def nests(scope: Scope, least_lines: int) -> list[str]:
    dice = scope.dice
    lines: list[str] = []
    while len(lines) < least_lines:
        # Few arrays make for dependences, and many for independence.
        count = dice.pick(1, 2, 3, 9)
        ints = [array for array in scope.arrays if array.holds == "int"]
        arrays = dice.sample(ints, min(count, len(ints)))
        arrays += [array for array in scope.arrays if array.holds != "int"]
        counters = scope.free_counters
        if dice.chance(0.2):
            counters = tuple(dice.sample(counters, len(counters)))
        lines += nest(replace(scope, arrays=tuple(arrays),
                              free_counters=counters, tidy=dice.chance(0.55)),
                      dice.pick(1, 1, 2, 2, 2, 3))
    return lines
