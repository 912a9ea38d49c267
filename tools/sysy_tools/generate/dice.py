"""The random choices that every generator makes."""

import random
from typing import TypeVar

Item = TypeVar("Item")


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, *items: Item) -> Item:
        return self.choice(items)

    def mostly(self, usual: Item, *near_misses: Item) -> Item:
        """A shape has many such choices, and must often get all of them."""
        return self.choice(near_misses) if self.chance(0.12) else usual
