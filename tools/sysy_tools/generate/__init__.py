"""Seeded generators of well-defined programs."""

from . import initializers, programs, records, tensors
from .dice import Dice
from .program import Program

KINDS = {
    "programs": programs.generate,
    "initializers": initializers.generate,
    "records": records.generate,
    "tensors": tensors.generate,
}


def generate(kind: str, seed: int) -> Program:
    return KINDS[kind](Dice(seed))
