"""A game as lines of styled text: what each cell is to show, set into the backdrop."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.text import Text

from sudoku.explaining.highlights import Candidate, Highlights
from sudoku.explaining.walk import Scene
from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT, digits_of
from sudoku.play import looks
from sudoku.play.backdrop import backdrop
from sudoku.play.cells import PencilMark, all_in_a_row, draw_digit, draw_marks
from sudoku.play.colours import NO_COLOURS, Colours, colour_of
from sudoku.play.layout import Layout
from sudoku.play.looks import Ground, StepSign
from sudoku.play.signs import signs_of
from sudoku.puzzle import Puzzle

# What counts as blank in a cell with a digit, and in one whose marks have dots in their empty places.
AROUND_A_DIGIT, AMONG_MARKS = rf"(?<!\d)[ {looks.EMPTY_PLACE}](?!\d)", f"[ {looks.EMPTY_PLACE}]"


class ShownStep(NamedTuple):
    marked: Highlights
    scene: Scene


class View(NamedTuple):
    """All that the board shows."""

    state: Puzzle
    candidates: Sequence[int]
    notes: Sequence[int]
    selected: Collection[int] = ()
    lit_digit: int = 0
    faults: Collection[int] = ()
    doubts: Collection[int] = ()
    step: ShownStep | None = None
    colours: Colours = NO_COLOURS
    tied: Collection[int] = ()  # the cells of the rules at the cursor, or those that a scene rests on
    bright: Collection[int] = ()  # those with two candidates, or those that a scene is about


def draw_board(view: View, layout: Layout, has_colour: bool) -> Text:
    rows: dict[int, tuple[Text, ...]] = {}  # for each line through the cells, its part of each
    for row in range(9):
        cells = [_cell(view, 9 * row + column, layout, has_colour) for column in range(9)]
        if layout.height > 1 and not layout.has_line_over(row + 1):
            for cell in cells:
                cell[-1].stylize_before("underline")
        rows |= dict(enumerate(zip(*cells, strict=True), layout.top_of(row)))
    board = Text(no_wrap=True)
    for y, (first, *pieces) in enumerate(backdrop(view.state.rules, layout)):
        board.append("\n" if y else "").append_text(first)
        for part, piece in zip(rows.get(y, ()), pieces, strict=True):
            board.append_text(part).append_text(piece)
    return board


def cut_short(view: View, layout: Layout, has_colour: bool) -> list[Text]:
    """Each cell of a step that has no room for all its marks and signs, by name and in full."""
    lines = []
    for cell in range(81) if layout.height == 1 else ():
        marks = _marks(view, cell, looks.PLAIN_GROUND, has_colour)
        signs = {mark.sign or looks.EMPTY_PLACE for mark in marks}  # which stands before the marks that have no sign
        if any(mark.sign for mark in marks) and looks.PLACED.sign not in signs:
            (drawn,) = draw_marks(marks, _badges(view, cell, has_colour), layout)
            is_whole = looks.MORE not in drawn.plain and signs <= set(drawn.plain)
            if not is_whole:
                lines.append(Text(f"{CELL_NAMES[cell]} ") + all_in_a_row(marks))
    return lines


def _cell(view: View, cell: int, layout: Layout, has_colour: bool) -> list[Text]:
    ground, badges = _ground(view, cell, has_colour), _badges(view, cell, has_colour)
    if marks := _marks(view, cell, ground, has_colour):
        lines = draw_marks(marks, badges, layout)
    else:
        lines = draw_digit(_digit(view, cell, ground, has_colour), badges, layout)
    for line in lines:
        _lay_on(ground, line, AROUND_A_DIGIT if not marks else AMONG_MARKS if layout.height == 2 else " ")
    return lines


def _ground(view: View, cell: int, has_colour: bool) -> Ground:
    if cell in view.selected:
        return looks.SELECTED
    if cell in view.bright:
        return looks.BRIGHT[has_colour]
    if has_colour and (colour := colour_of(view.colours, cell)):
        return looks.PAINTED[colour]
    if cell in view.tied:
        return looks.TIED[has_colour]
    return looks.SHADED if cell in signs_of(view.state.rules).shaded else looks.PLAIN_GROUND


def _lay_on(ground: Ground, line: Text, blank: str) -> None:
    """`blank` is the pattern of the characters that the ground's filler replaces."""
    if ground.style:
        line.stylize_before(ground.style)
        line.stylize("not dim")  # which would make a patchwork of a reversed cell
    else:
        # Blanks are faint too, since they take the colour of their underlining from this.
        for blanks in re.finditer(" +", line.plain):
            line.stylize_before(looks.FAINT, *blanks.span())
    if ground.filler != " ":
        line.plain = re.sub(blank, ground.filler, line.plain)


def _badges(view: View, cell: int, has_colour: bool) -> Text:
    badges = Text()
    if cell in view.faults:
        badges.append(looks.FAULT_BADGE, f"{looks.FAULT} reverse")
    if cell in view.doubts:
        badges.append(looks.DOUBT_BADGE, looks.LIT)
    if view.step and cell in view.step.scene.start:
        badges.append(looks.START_BADGE, looks.BADGE)
    if view.step:
        badges.append(view.step.scene.sets.get(cell, ""), looks.SET_LETTER)
    if view.step and view.state.cells[cell] and cell in view.step.marked.cells and not view.state.rules:
        badges.append(*looks.PATTERN)  # an entry, in an avoidable rectangle
    colour = colour_of(view.colours, cell)
    if colour and (not has_colour or cell in view.selected or cell in view.bright):
        badges.append(looks.PAINT_LETTERS[colour], _paint(colour, has_colour))
    return badges.append_tokens(signs_of(view.state.rules).in_cells.get(cell, ()))


def _paint(colour: int, has_colour: bool) -> str:
    return f"{looks.PAINTS[colour]} not reverse" if has_colour else looks.PAINT_WITHOUT_COLOUR


def _digit(view: View, cell: int, ground: Ground, has_colour: bool) -> Text:
    given, digit = view.state.givens[cell], view.state.cells[cell]
    if not digit:
        is_unruled = signs_of(view.state.rules).has_own_walls  # so that nothing else shows where the cells are
        return Text(looks.EMPTY_PLACE, looks.FAINT) if is_unruled and ground is not looks.SELECTED else Text()
    text = Text(f"[{digit}]" if given and not has_colour else f" {digit} ")
    if cell in view.faults:
        text.stylize(looks.FAULT)
    elif digit == view.lit_digit and ground is not looks.SELECTED:
        text.stylize(looks.LIT if has_colour else looks.LIT_WITHOUT_COLOUR)
    elif has_colour:
        text.stylize(looks.GIVEN if given else ground.entry, 1, 2)
    return text


def _marks(view: View, cell: int, ground: Ground, has_colour: bool) -> list[PencilMark]:
    marks, lit_style = [], looks.LIT if has_colour else looks.LIT_WITHOUT_COLOUR
    for digit in digits_of(view.candidates[cell] | view.notes[cell]):
        if view.step and (part := _part_in_step(view.step, (cell, digit))):
            is_latest = (cell, digit) in view.step.scene.latest
            marks.append(PencilMark(digit, part.sign, lit_style if is_latest else part.style))
            continue
        is_note, is_candidate = bool(view.notes[cell] & BIT[digit]), bool(view.candidates[cell] & BIT[digit])
        colour, sign = colour_of(view.colours, cell, digit), ""
        if colour:
            sign, style = "" if has_colour else looks.PAINT_LETTERS[colour], _paint(colour, has_colour)
        elif digit == view.lit_digit and ground is not looks.SELECTED:
            style = lit_style
        elif cell in view.faults and ground is not looks.SELECTED:
            style = looks.FAULT
        else:
            style = looks.NOTE if is_note else ground.candidate
        marks.append(PencilMark(digit, sign, style, is_note, is_candidate))
    return marks


def _part_in_step(step: ShownStep, candidate: Candidate) -> StepSign | None:
    marked, scene = step
    if scene.shows_outcome and candidate not in scene.latest:
        if candidate == marked.placed:
            return looks.PLACED
        if candidate in marked.removed:
            return looks.REMOVED
    if candidate in scene.truths:
        return looks.TRUE if scene.truths[candidate] else looks.FALSE
    is_in_placed_cell = marked.placed and marked.placed[0] == candidate[0]
    if scene.is_arithmetic or scene.truths or is_in_placed_cell or candidate not in marked.pattern:
        return None
    return looks.OTHER_SIDE if marked.pattern[candidate] else looks.PATTERN


def key_to(step: ShownStep) -> Text:
    """What the signs of a step mean."""
    marked, scene = step
    if scene.is_arithmetic and not scene.shows_outcome:
        return Text()
    if scene.is_arithmetic:
        meanings = []
    elif scene.truths:
        meanings = [(looks.TRUE, "true"), (looks.FALSE, "false"), (StepSign(looks.START_BADGE, looks.BADGE), "start")]
    elif any(marked.pattern.values()):
        meanings = [(looks.PATTERN, "pattern"), (looks.OTHER_SIDE, "other side")]
    elif marked.placed:
        meanings = []
    else:
        meanings = [(looks.PATTERN, "pattern")]
    meanings.append((looks.PLACED, "place") if marked.placed else (looks.REMOVED, "remove"))
    return Text(" ").join(Text(look.sign + meaning, look.style) for look, meaning in meanings)
