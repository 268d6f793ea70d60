"""One try at a variant: from a request to the kernel that makes it, and from the kernel's maps to rules."""

import hashlib
from typing import NamedTuple

from sudoku.engine.making.request import Request
from sudoku.grid import Cells, orbits
from sudoku.kernel.making.run import Draft, Maker
from sudoku.puzzle import Puzzle
from sudoku.variants.groupings import DIAGONAL_DOWN, DIAGONAL_UP, KNIGHT_PAIRS, WINDOWS
from sudoku.variants.rule import Rule

EXTRA_UNITS = {"diagonal": [DIAGONAL_DOWN, DIAGONAL_UP], "windoku": WINDOWS}
WHOLE_GRID_RULES = ("diagonal", "windoku", "anti-knight")


class NewVariant(NamedTuple):
    puzzle: Puzzle
    solution: Cells


class VariantMaker:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.maker = Maker(
            [unit for name in request.rules for unit in EXTRA_UNITS.get(name, [])],
            KNIGHT_PAIRS if "anti-knight" in request.rules else (),
            orbits(request.symmetry),
            is_jigsaw="jigsaw" in request.rules,
            is_killer="killer" in request.rules,
        )

    def attempt(self, name: str) -> NewVariant | None:
        """What comes of it depends on the request and the name alone."""
        noise = hashlib.shake_128(name.encode()).digest(12)
        seed, draw = int.from_bytes(noise[:8]) >> 1, int.from_bytes(noise[8:])
        counts = self.request.clues
        draft = self.maker.make(seed, fewest_givens=counts[draw % len(counts)] if counts else 0)
        if draft is None or (counts and 81 - draft.givens.count(0) not in counts):
            return None
        return NewVariant(Puzzle(draft.givens, rules=self._rules(draft)), draft.solution)

    def _rules(self, draft: Draft) -> tuple[Rule, ...]:
        rules = [Rule(name) for name in self.request.rules if name in WHOLE_GRID_RULES]
        if "jigsaw" in self.request.rules:
            in_reading_order = list(dict.fromkeys(draft.regions))
            rules.append(Rule("regions", tuple(map(in_reading_order.index, draft.regions))))
        if "killer" in self.request.rules:
            rules += _cages(draft)
        return tuple(rules)


def _cages(draft: Draft) -> list[Rule]:
    cages: dict[int, list[int]] = {}
    for cell, number in enumerate(draft.cages):
        cages.setdefault(number, []).append(cell)
    return [Rule("cage", (sum([draft.solution[cell] for cell in cells]),), tuple(cells)) for cells in cages.values()]
