"""Lines that meet in a way that a player could read in two ways. Such a line is also stated with its cells."""

from collections.abc import Sequence
from itertools import pairwise

from sudoku.variants.layout import bulb_of, mark_of, paths_of
from sudoku.variants.looks import LINE_MARKS, THIN_MARKS, Mark
from sudoku.variants.rule import Rule

SAME_WHEN_JOINED = {"whisper"}  # two such lines that meet mean the same as one


def steps_of(line: Rule) -> list[frozenset[int]]:
    """Each two cells between which it is drawn."""
    return [frozenset(step) for path in paths_of(line) for step in pairwise(path)]


def covered_cells(line: Rule) -> set[int]:
    """Those under its bulb, or under the circles or diamonds at its ends."""
    if mark_of(line) in (Mark.ARROW, Mark.THERMOMETER):
        return set(bulb_of(line))
    return set() if mark_of(line) is Mark.LINE else _ends(line)


def is_hard_to_follow(line: Rule, rules: Sequence[Rule]) -> bool:
    if len(set(line.cells)) < len(line.cells):
        return True
    others = [other for other in rules if other != line and mark_of(other) in LINE_MARKS]
    return any(_is_confused_by(line, other) for other in others if set(other.cells) & set(line.cells))


def _is_confused_by(line: Rule, other: Rule) -> bool:
    mark = mark_of(line)
    if any(step <= covered_cells(other) for step in steps_of(line)):
        return True  # a long bulb is painted over that step
    if mark is Mark.LINE:
        meet_at_an_end = _ends(line) & set(other.cells) or _ends(other) & set(line.cells)
        return other.kind == line.kind and line.kind not in SAME_WHEN_JOINED and bool(meet_at_an_end)
    if other.kind == line.kind and mark in (Mark.ARROW, Mark.THERMOMETER) and bulb_of(line) == bulb_of(other):
        return _meet_again(line, other)
    if mark is Mark.THERMOMETER:
        has_hidden_bulb = line.cells[0] in covered_cells(other)
        runs_beside_its_like = other.kind == line.kind and bool(set(steps_of(line)) & set(steps_of(other)))
        return has_hidden_bulb or runs_beside_its_like
    if mark_of(other) not in THIN_MARKS:
        return False
    # Thin lines may share their circles, and arrows their tips.
    shared = set(line.cells) & set(other.cells)
    if mark is Mark.ARROW and mark_of(other) is Mark.ARROW:
        return bool(shared - ({line.cells[-1]} & {other.cells[-1]}))
    return bool(shared - (covered_cells(line) & covered_cells(other)))


def _ends(line: Rule) -> set[int]:
    return {line.cells[0], line.cells[-1]}


def _meet_again(branch: Rule, other: Rule) -> bool:
    """Whether two branches from one bulb share a cell after they have parted."""
    for place, (own, theirs) in enumerate(zip(branch.cells, other.cells, strict=False)):
        if own != theirs:
            return bool(set(branch.cells[place:]) & set(other.cells[place:]))
    return False
