"""One try at a variant: a draft from the kernel, and then its givens or its cages, with the techniques as the judge."""

import hashlib
import random
from typing import NamedTuple

from sudoku.engine.making.joining import as_cages, joined_cages
from sudoku.engine.making.request import Request
from sudoku.engine.making.topping_up import Try, topped_up
from sudoku.engine.making.variant_givens import thinned_givens
from sudoku.engine.reasoning.rate import grade_of, techniques_on_path
from sudoku.grid import Cells, orbits
from sudoku.kernel.making.run import Draft, Maker
from sudoku.puzzle import NO_DIGITS, Puzzle
from sudoku.result import Grade
from sudoku.variants.groupings import DIAGONAL_DOWN, DIAGONAL_UP, KNIGHT_PAIRS, WINDOWS
from sudoku.variants.rule import Rule

EXTRA_UNITS = {"diagonal": [DIAGONAL_DOWN, DIAGONAL_UP], "windoku": WINDOWS}
WHOLE_GRID_RULES = ("diagonal", "windoku", "anti-knight")
MOST_DRAFTS = 500  # in one try; under some rules, most drafts find no full grid
USUAL_CEILING = Grade.MEDIUM  # where no grade is asked for


class NewVariant(NamedTuple):
    puzzle: Puzzle
    solution: Cells


class VariantMaker:
    def __init__(self, request: Request) -> None:
        self.request, self.is_killer = request, "killer" in request.rules
        self.orbits = orbits(request.symmetry)
        self.maker = Maker(
            [unit for name in request.rules for unit in EXTRA_UNITS.get(name, [])],
            KNIGHT_PAIRS if "anti-knight" in request.rules else (),
            is_jigsaw="jigsaw" in request.rules,
            is_killer=self.is_killer,
        )

    @property
    def is_slow(self) -> bool:
        """Whether a try takes many searches or geometries."""
        return self.request.grade is Grade.EXPERT or (self.is_killer and self.request.grade is not None)

    def attempt(self, name: str) -> NewVariant | None:
        """Make one try, whose outcome depends only on the request and the name."""
        draft = next(filter(None, (self._draft(f"{name}:{serial}") for serial in range(MOST_DRAFTS))), None)
        if draft is None:
            return None
        puzzle = self._killer(draft, name) if self.is_killer else self._with_givens(draft, name)
        if puzzle is None or (self.request.grade is Grade.EXPERT and techniques_on_path(puzzle)[1]):
            return None  # even an expert puzzle must be solvable without a reveal
        return NewVariant(puzzle, draft.solution)

    def _draft(self, name: str) -> Draft | None:
        return self.maker.make(int.from_bytes(hashlib.shake_128(name.encode()).digest(8)) >> 1)

    def _has_grade(self, puzzle: Puzzle) -> bool:
        grade = self.request.grade
        return grade is None or grade_of(puzzle, grade) is grade

    def _with_givens(self, draft: Draft, name: str) -> Puzzle | None:
        rules, rng = self._rules(draft), random.Random(f"{name}:order")
        order = sorted(self.orbits, key=lambda _: rng.random())
        givens = thinned_givens(draft.solution, rules, order, self.request.grade or USUAL_CEILING)
        if not self._has_grade(Puzzle(givens, rules=rules)):
            return None
        if not self.request.clues:
            return Puzzle(givens, rules=rules)
        attempt = Try(givens, draft.solution, name)
        fuller = topped_up(self.request, attempt, lambda more: self._has_grade(Puzzle(more, rules=rules)))
        return None if fuller is None else Puzzle(fuller, rules=rules)

    def _killer(self, draft: Draft, name: str) -> Puzzle | None:
        """The kernel's cages make an easy or a medium puzzle, as a rule. For a harder one, some are joined."""
        rules, grade = self._rules(draft), self.request.grade
        if grade in (Grade.HARD, Grade.EXPERT):
            return joined_cages(draft.cages, draft.solution, rules, grade, random.Random(name))
        puzzle = Puzzle(NO_DIGITS, rules=rules + as_cages(draft.cages, draft.solution))
        return puzzle if self._has_grade(puzzle) else None

    def _rules(self, draft: Draft) -> tuple[Rule, ...]:
        """The puzzle's rules, apart from its cages."""
        rules = [Rule(name) for name in self.request.rules if name in WHOLE_GRID_RULES]
        if "jigsaw" in self.request.rules:
            in_reading_order = list(dict.fromkeys(draft.regions))
            rules.append(Rule("regions", tuple(map(in_reading_order.index, draft.regions))))
        return tuple(rules)
