"""A variant's rules as they bear on the cursor's cell or on a selection: in words, and with the cells to light up."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from sudoku.explaining.names import capitalised, cells
from sudoku.geometry import CellList
from sudoku.masks import digits_of
from sudoku.play.allowed import combinations_that_fit, possible
from sudoku.play.game import held_candidates
from sudoku.puzzle import Puzzle
from sudoku.variants.as_geometry import Recorder
from sudoku.variants.groupings import regions_of
from sudoku.variants.kinds import KINDS, SINGLE_CELL_KINDS
from sudoku.variants.legend import legend
from sudoku.variants.looks import OUTSIDE_MARKS, Mark
from sudoku.variants.rule import DRAWINGS, Rule
from sudoku.words import counted, listed

MOST_NAMED = 4  # of a selection's cells that are in none of its whole cages
UNIT_NOUNS: dict[Mark | None, str] = {Mark.WALLS: "Region", Mark.DIAGONAL: "Diagonal", Mark.WINDOWS: "Window"}


class Told(NamedTuple):
    heading: str
    text: str
    cells: Collection[int] = ()


def rules_at(state: Puzzle, cell: int) -> list[Told]:
    """Those with cells of their own come first."""
    own = [_of_clue(rule, state, cell) for rule in state.rules if cell in rule.cells]
    whole_grid = [_of_whole_grid(rule, state.rules, cell) for rule in state.rules if not rule.cells]
    return own + [told for told in whole_grid if told]


def _of_clue(rule: Rule, state: Puzzle, cell: int) -> Told:
    kind = KINDS[rule.kind]
    if rule.kind == "cage" and rule.numbers:
        return _of_cage(rule, state)
    words = kind.look.words.format(numbers=listed(rule.numbers) if rule.numbers else "")
    text = kind.look.statement(rule) if kind.look.statement else words
    return Told(capitalised(kind.noun), text, (cell,) if rule.kind in SINGLE_CELL_KINDS else rule.cells)


def _of_cage(cage: Rule, state: Puzzle) -> Told:
    digits, held, allowed = state.cells, held_candidates(state), possible(state)
    open_cells = [cell for cell in cage.cells if not digits[cell]]
    left = cage.numbers[0] - sum(digits[cell] for cell in cage.cells)
    heading = f"Cage of {cage.numbers[0]}"
    if not open_cells:
        return Told(heading, f"it totals {cage.numbers[0] - left}", cage.cells)
    if len(open_cells) < len(cage.cells):
        heading += f", {left} left" if left > 0 else ""
    fitting = combinations_that_fit(left, [held[cell] & allowed[cell] or allowed[cell] for cell in open_cells])
    spelled = sorted("".join(map(str, digits_of(mask))) for mask in fitting)
    return Told(heading, " ".join(spelled) or "no combination fits", cage.cells)


def _of_whole_grid(rule: Rule, rules: tuple[Rule, ...], cell: int) -> Told | None:
    """None if it does not bear on this cell."""
    look = KINDS[rule.kind].look
    tied = {other for group in _groups(rule, rules) if cell in group for other in group}
    if rule == DRAWINGS or (look.mark and not tied):
        return None
    if noun := UNIT_NOUNS.get(look.mark):
        return Told(noun, "holds 1 to 9", tied)
    return Told(capitalised(KINDS[rule.kind].noun), look.words, tied)


@lru_cache(16)
def _groups(rule: Rule, rules: tuple[Rule, ...]) -> Sequence[CellList]:
    """The cells that a rule of the whole grid ties together."""
    if rule.kind == "regions":
        return regions_of(rules)
    stated = Recorder(rules).statements_of(rule)
    return [*stated.different, *((pair.first, pair.second) for pair in stated.primitives.pairs)]


def total_of(state: Puzzle, selected: Collection[int]) -> list[Told]:
    """That of the cages which lie wholly in a selection. One that overlaps an earlier one is not counted."""
    cages = [rule for rule in state.rules if rule.kind == "cage" and rule.numbers]
    rest, totals = set(selected), []
    for cage in cages:
        if rest.issuperset(cage.cells):
            rest.difference_update(cage.cells)
            totals.append(cage.numbers[0])
    if not totals:
        return [Told("No whole cage", "there is no total")] if cages else []
    told = [Told(counted(len(totals), "whole cage"), f"total {sum(totals)}")]
    if rest:
        told.append(Told("Left over", cells(sorted(rest)) if len(rest) <= MOST_NAMED else counted(len(rest), "cell")))
    return told


def in_words(rules: Sequence[Rule], unshown: Collection[Rule]) -> list[str]:
    """All the rules. Those that the board does not show well are given with their cells."""
    signed = [rule for rule in rules if rule not in unshown]
    meanings = dict.fromkeys(_meaning(rule) for rule in signed)
    return [*meanings, *legend([], unshown, {})]


def _meaning(rule: Rule) -> str:
    kind = KINDS[rule.kind]
    has_own_number = kind.look.mark in (*OUTSIDE_MARKS, Mark.CORNER_CIRCLE)
    numbers = "what is written" if has_own_number else listed(rule.numbers) if rule.numbers else ""
    return f"{capitalised(kind.noun)}: {kind.look.words.format(numbers=numbers)}."
