"""How a variant's rules are shown on the board, beyond the walls of its frame: signs in, between and beside the cells.

A *spot* is counted in half cells. (0, 0) is the board's top left corner, (1, 1) the middle of r1c1, and (1, 2) the wall
on its right. A clue outside the grid has a spot with -1 or 19.
"""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from sudoku.play import looks
from sudoku.variants import layout
from sudoku.variants.groupings import DIAGONAL_DOWN, DIAGONAL_UP, WINDOWS, side_by_side
from sudoku.variants.kinds import KINDS
from sudoku.variants.legend import dot_number
from sudoku.variants.looks import DOT_MARKS, EDGE_MARKS, LINE_MARKS, OUTSIDE_MARKS, Mark
from sudoku.variants.rule import DRAWINGS, Rule

Spot: TypeAlias = tuple[int, int]

# By the step, down and right, that they take.
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
ARROWS = dict(zip(STEPS, "↖↑↗←→↙↓↘", strict=True))
STROKES = dict(zip(STEPS, "╲║╱══╱║╲", strict=True))  # noqa: RUF001
INEQUALITIES = {(0, 1): ">", (0, -1): "<", (1, 0): "∨", (-1, 0): "∧"}  # noqa: RUF001
CROSSING = "\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}"
DOTS = {Mark.WHITE_DOT: "○", Mark.BLACK_DOT: "●"}
LINE_ENDS = {Mark.THERMOMETER: "●", Mark.ARROW: "○", Mark.CIRCLED_ENDS: "○", Mark.DIAMOND_ENDS: "◇"}
IN_CELLS = {
    Mark.CIRCLE: "◍",
    Mark.SQUARE: "■",
    Mark.POINTING_OUT: "▲",
    Mark.POINTING_IN: "▼",
    Mark.INDEXER: "#",
    Mark.SMALL_DIGITS: "∈",
}
AROUND_NUMBERS = {Mark.CIRCLED_CLUE: "({})", Mark.BOXED_CLUE: "[{}]"}


class Sign(NamedTuple):
    text: str
    style: str


class Signs:
    """Each `_add` method puts down one rule's signs, and says whether they show it well."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.on_walls: dict[Spot, Sign] = {}
        self.outside: dict[Spot, Sign] = {}
        self.in_cells: dict[int, list[Sign]] = {}
        self.shaded: set[int] = set()
        self.caged: set[int] = set()
        self._diagonals: list[Sequence[int]] = []
        self._totals = {_corner_of(min(rule.cells)) for rule in rules if rule.kind == "cage" and rule.numbers}
        self.unshown = [rule for rule in rules if not self._add(rule)]
        self.has_own_walls = any(rule.kind in ("cage", "regions") for rule in rules)
        self.needs_every_line = self.has_own_walls or bool(self.on_walls) or bool(self.shaded and self._diagonals)
        self._add_diagonals()

    def _add(self, rule: Rule) -> bool:
        mark = layout.mark_of(rule)
        if mark is None:
            return not rule.cells and rule != DRAWINGS  # the panel tells a rule of the whole grid in every cell
        if not layout.can_be_marked(rule):
            return False
        adders: dict[Mark, Callable[[Rule], bool]] = {
            Mark.WALLS: lambda rule: not layout.scattered_regions(rule),
            Mark.CAGE: self._add_cage,
            Mark.DIAGONAL: self._note_diagonal,
            Mark.WINDOWS: lambda _: self._shade([cell for window in WINDOWS for cell in window]),
            Mark.SHADED_GROUP: lambda rule: self._shade(rule.cells),
            Mark.SHADED_COPIES: lambda rule: self._shade(rule.cells),
            Mark.CORNER_CIRCLE: self._add_quadruple,
            **dict.fromkeys(IN_CELLS, self._add_to_cells),
            **dict.fromkeys(EDGE_MARKS, self._add_between),
            **dict.fromkeys(LINE_MARKS, self._add_line),
            **dict.fromkeys(OUTSIDE_MARKS, self._add_outside),
        }
        return adders[mark](rule)

    def _add_cage(self, cage: Rule) -> bool:
        """The frame draws it, unless it overlaps an earlier one."""
        if not self.caged.isdisjoint(cage.cells):
            return False
        self.caged.update(cage.cells)
        return layout.is_connected(cage.cells)

    def _shade(self, cells: Collection[int]) -> bool:
        runs_into_another = any(old == new or side_by_side(old, new) for old in self.shaded for new in cells)
        self.shaded.update(cells)
        return not runs_into_another

    def _note_diagonal(self, rule: Rule) -> bool:
        self._diagonals += {"diagonal up": [DIAGONAL_UP], "diagonal down": [DIAGONAL_DOWN]}.get(
            rule.kind, [DIAGONAL_UP, DIAGONAL_DOWN]
        )
        return True

    def _add_diagonals(self) -> None:
        """They are shaded, or dotted if something else is shaded. They come last, as they give way to other signs."""
        if not self.shaded:
            self.shaded = {cell for diagonal in self._diagonals for cell in diagonal}
            return
        for diagonal in self._diagonals:
            dots = Sign("⋱" if 0 in diagonal else "⋰", looks.DIAGONAL)
            for one, other in pairwise(diagonal):
                self.on_walls.setdefault(_spot_between(one, other), dots)

    def _add_quadruple(self, rule: Rule) -> bool:
        spot = _corner_of(max(rule.cells))
        return spot not in self._totals and self._put(spot, Sign("".join(map(str, rule.numbers)), looks.QUADRUPLE))

    def _add_to_cells(self, rule: Rule) -> bool:
        look = KINDS[rule.kind].look
        assert look.mark
        self._put_in(rule.cells, Sign(IN_CELLS[look.mark], looks.RULE_COLOURS[look.colour]))
        return True

    def _add_between(self, rule: Rule) -> bool:
        mark = layout.mark_of(rule)
        if mark in DOT_MARKS:
            text = DOTS[mark]
        else:
            text = INEQUALITIES[_step(*rule.cells)] if mark is Mark.INEQUALITY else rule.kind.upper()
        has_unusual_number = mark in DOT_MARKS and dot_number(rule)
        return self._put(_spot_between(*rule.cells), Sign(text, looks.BETWEEN_CELLS)) and not has_unusual_number

    def _add_line(self, line: Rule) -> bool:
        look = KINDS[line.kind].look
        style, has_bulb = looks.RULE_COLOURS[look.colour], look.mark in (Mark.THERMOMETER, Mark.ARROW)
        if look.mark in LINE_ENDS:
            ends = layout.bulb_of(line) if has_bulb else (line.cells[0], line.cells[-1])
            self._put_in(ends, Sign(LINE_ENDS[look.mark], style))
        steps = [step for path in layout.paths_of(line) for step in pairwise(path)]
        strokes = ARROWS if has_bulb else STROKES
        are_shown = [self._put(_spot_between(*step), Sign(strokes[_step(*step)], style)) for step in steps]
        return all(are_shown)

    def _add_outside(self, clue: Rule) -> bool:
        mark, (row, column) = layout.mark_of(clue), layout.place_outside(clue)
        assert mark
        text = AROUND_NUMBERS.get(mark, "{}").format(clue.numbers[0])
        if mark is Mark.DIAGONAL_CLUE:
            text += ARROWS[layout.inward_step(clue)]
        sign = Sign(text, looks.BETWEEN_CELLS)
        return self.outside.setdefault((2 * row + 1, 2 * column + 1), sign) == sign

    def _put(self, spot: Spot, sign: Sign) -> bool:
        """False if another sign has the spot. Two lines may cross there."""
        there = self.on_walls.setdefault(spot, sign)
        if {there.text, sign.text} == {STROKES[1, 1], STROKES[1, -1]}:
            self.on_walls[spot] = there._replace(text=CROSSING)
            return True
        return there == sign

    def _put_in(self, cells: Collection[int], sign: Sign) -> None:
        for cell in cells:
            if sign not in self.in_cells.setdefault(cell, []):
                self.in_cells[cell].append(sign)


@lru_cache(4)
def signs_of(rules: tuple[Rule, ...]) -> Signs:
    return Signs(rules)


def _step(one: int, other: int) -> tuple[int, int]:
    return other // 9 - one // 9, other % 9 - one % 9


def _spot_between(one: int, other: int) -> Spot:
    return one // 9 + other // 9 + 1, one % 9 + other % 9 + 1


def _corner_of(cell: int) -> Spot:
    return 2 * (cell // 9), 2 * (cell % 9)
