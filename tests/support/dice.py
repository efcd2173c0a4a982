"""Every way that the dice can fall, for checking odds against the code that rolls."""

from collections import Counter
from fractions import Fraction

from rules.tray import Tray


class Loaded:
    """A source of dice that gives these faces in turn, and then 1s."""

    def __init__(self, *faces):
        self.faces = list(faces)
        self.sides = []

    def randint(self, low, high):
        if len(self.sides) == len(self.faces):
            self.faces.append(low)
        self.sides.append(high)
        return self.faces[len(self.sides) - 1]


def every_roll(roll, question):
    """Each result of `roll`, with its chance: the dice count up like a mileometer."""
    faces = []
    while True:
        source = Loaded(*faces)
        result = roll(question, Tray(source))
        chance = Fraction(1)
        for sides in source.sides:
            chance /= sides
        yield result, chance
        faces = source.faces
        while faces and faces[-1] == source.sides[len(faces) - 1]:
            faces.pop()
        if not faces:
            return
        faces[-1] += 1


def rolled_odds(roll, question, part="outcome"):
    found = Counter()
    for result, chance in every_roll(roll, question):
        found[getattr(result, part)] += chance
    found.pop(None, None)
    return dict(found)


def possible(odds):
    return {outcome: chance for outcome, chance in odds.items() if chance}
