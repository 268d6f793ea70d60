"""A game as lines of styled text: the frame, and what each cell is to show."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.text import Text

from sudoku.explaining.highlights import Candidate, Highlights
from sudoku.explaining.walk import Scene
from sudoku.masks import BIT, digits_of
from sudoku.play import looks
from sudoku.play.cells import PencilMark, draw_digit, draw_marks
from sudoku.play.layout import LABEL_WIDTH, Layout
from sudoku.play.looks import StepSign
from sudoku.puzzle import Puzzle


class ShownStep(NamedTuple):
    marked: Highlights
    scene: Scene


class View(NamedTuple):
    """All that the board shows."""

    state: Puzzle
    candidates: Sequence[int]
    notes: Sequence[int]
    cursor: int | None
    lit_digit: int  # or 0
    faults: Collection[int]
    doubts: Collection[int]
    step: ShownStep | None


class FrameLine(NamedTuple):
    """The characters of a line across the board."""

    left: str
    stroke: str
    between_cells: str
    between_boxes: str
    right: str


TOP, BOTTOM, BETWEEN_BOXES, BETWEEN_ROWS = (
    FrameLine(*"┏━┯┳┓"),
    FrameLine(*"┗━┷┻┛"),
    FrameLine(*"┣━┿╋┫"),
    FrameLine(*"┠─┼╂┨"),
)


def draw_board(view: View, layout: Layout, has_colour: bool) -> Text:
    lines = []
    for row in range(9):
        if row == 0:
            lines.append(_frame_line(TOP, layout))
        elif layout.has_line_over(row):
            lines.append(_frame_line(BETWEEN_ROWS if row % 3 else BETWEEN_BOXES, layout))
        lines += _row(view, row, layout, has_colour)
    return Text("\n", no_wrap=True).join([*lines, _frame_line(BOTTOM, layout)])


def _frame_line(frame: FrameLine, layout: Layout) -> Text:
    style = looks.FAINT if frame is BETWEEN_ROWS else ""
    line = Text(" " * LABEL_WIDTH + frame.left)
    for column in range(9):
        name = f"c{column + 1}" if frame is TOP else ""
        line.append(name.center(layout.width, frame.stroke), style)
        if column % 3 < 2:
            line.append(frame.between_cells, style)
        else:
            line.append(frame.between_boxes if column < 8 else frame.right)
    return line


def _row(view: View, row: int, layout: Layout, has_colour: bool) -> list[Text]:
    cells = [_cell(view, 9 * row + column, layout, has_colour) for column in range(9)]
    if layout.height > 1 and not layout.has_line_over(row + 1):
        for cell in cells:
            cell[-1].stylize_before("underline")
    lines = []
    for y in range(layout.height):
        line = Text()
        line.append(f"r{row + 1}" if y == (layout.height - 1) // 2 else " " * LABEL_WIDTH)
        for column, cell in enumerate(cells):
            if column % 3 == 0:
                line.append("┃")
            else:
                line.append("│", looks.FAINT)
            line.append_text(cell[y])
        lines.append(line + "┃")
    return lines


def _cell(view: View, cell: int, layout: Layout, has_colour: bool) -> list[Text]:
    lit_style = looks.LIT if has_colour else looks.LIT_WITHOUT_COLOUR
    badges = _badges(view, cell)
    if marks := _marks(view, cell, lit_style):
        lines = draw_marks(marks, badges, layout)
    else:
        lines = draw_digit(_digit(view, cell, lit_style, has_colour), badges, layout)
    finished = []
    for line in lines:
        # Blanks are faint too, since they take the colour of their underlining from this.
        for x, character in enumerate(line.plain):
            if character == " " and cell != view.cursor:
                line.stylize_before(looks.FAINT, x, x + 1)
        finished.append(_under_cursor(line, view, cell) if cell == view.cursor else line)
    return finished


def _under_cursor(line: Text, view: View, cell: int) -> Text:
    """In one colour, since reversed colours would make a patchwork of the cell."""
    style = looks.FAULT if cell in view.faults else looks.GIVEN if view.state.givens[cell] else ""
    plain = Text(line.plain)
    plain.stylize(f"{style} reverse")
    return plain


def _badges(view: View, cell: int) -> Text:
    badges = Text()
    if cell in view.faults:
        badges.append(looks.FAULT_BADGE, f"{looks.FAULT} reverse")
    if cell in view.doubts:
        badges.append(looks.DOUBT_BADGE, looks.LIT)
    if view.step and cell in view.step.scene.start:
        badges.append(looks.START_BADGE, looks.BADGE)
    if view.step:
        badges.append(view.step.scene.sets.get(cell, ""), looks.SET_LETTER)
    if view.step and view.state.cells[cell] and cell in view.step.marked.cells:
        badges.append(*looks.PATTERN)  # an entry, in an avoidable rectangle
    return badges


def _digit(view: View, cell: int, lit_style: str, has_colour: bool) -> Text:
    given, digit = view.state.givens[cell], view.state.cells[cell]
    if not digit:
        return Text()
    text = Text(f"[{digit}]" if given and not has_colour else f" {digit} ")
    if cell in view.faults:
        text.stylize(looks.FAULT)
    elif digit == view.lit_digit:
        text.stylize(lit_style)
    elif has_colour:
        text.stylize(looks.GIVEN if given else looks.ENTRY, 1, 2)
    return text


def _marks(view: View, cell: int, lit_style: str) -> list[PencilMark]:
    marks = []
    for digit in digits_of(view.candidates[cell] | view.notes[cell]):
        if view.step and (part := _part_in_step(view.step, (cell, digit))):
            is_latest = (cell, digit) in view.step.scene.latest
            marks.append(PencilMark(digit, part.sign, lit_style if is_latest else part.style))
            continue
        is_note, is_candidate = bool(view.notes[cell] & BIT[digit]), bool(view.candidates[cell] & BIT[digit])
        if digit == view.lit_digit:
            style = lit_style
        elif cell in view.faults:
            style = looks.FAULT
        else:
            style = looks.NOTE if is_note else looks.CANDIDATE
        marks.append(PencilMark(digit, "", style, is_note, is_candidate))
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
    if scene.truths or candidate not in marked.pattern:
        return None
    return looks.OTHER_SIDE if marked.pattern[candidate] else looks.PATTERN


def key_to(step: ShownStep) -> Text:
    """What the signs of a step mean."""
    marked, scene = step
    if scene.truths:
        meanings = [(looks.TRUE, "true"), (looks.FALSE, "false"), (StepSign(looks.START_BADGE, looks.BADGE), "start")]
    elif any(marked.pattern.values()):
        meanings = [(looks.PATTERN, "pattern"), (looks.OTHER_SIDE, "other side")]
    elif marked.placed:
        meanings = []
    else:
        meanings = [(looks.PATTERN, "pattern")]
    meanings.append((looks.PLACED, "place") if marked.placed else (looks.REMOVED, "remove"))
    return Text(" ").join(Text(look.sign + meaning, look.style) for look, meaning in meanings)
