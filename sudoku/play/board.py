"""A game as lines of styled text. It uses the terminal's own colours, and signs that say the same without them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.text import Text

from sudoku.explaining.highlights import Highlights
from sudoku.puzzle import Puzzle
from sudoku.rules import digits_of

LABEL = 3  # columns for a row's name
# A sign and a style for each part that a candidate can have in a step.
REMOVED, PLACED, TRUE = ("-", "bold red strike"), ("=", "bold green reverse"), ("+", "bold green underline")
FALSE, PATTERN, PLAIN = ("~", "bold magenta"), ("*", "bold green"), (" ", "dim")
OTHER = FALSE  # a fin, or the second colour of a colouring
ORDER = PATTERN, PLAIN, FALSE, TRUE, PLACED, REMOVED


class View(NamedTuple):
    state: Puzzle
    masks: Sequence[int]  # the candidates to show
    cursor: int
    faults: Collection[int]
    doubts: Collection[int]
    step: Highlights | None
    has_colour: bool


class CellShape(NamedTuple):
    width: int  # of a cell
    height: int
    has_thin_lines: bool

    @staticmethod
    def fitting(columns: int, rows: int) -> "CellShape":
        """The largest that leaves room for the coach and for a line of keys."""
        choices = CellShape(7, 3, True), CellShape(7, 3, False), CellShape(5, 2, False)
        fits = (one for one in choices if one.size[0] + 26 <= columns and one.size[1] < rows)
        return next(fits, CellShape(5, 1, False))

    def has_line_before(self, index: int) -> bool:
        return self.has_thin_lines or index % 3 == 0

    def starts(self, first: int, size: int) -> list[int]:
        """Where each of the nine cells starts along a side, and where the frame ends."""
        return [first + size * index + sum(map(self.has_line_before, range(index + 1))) for index in range(10)]

    @property
    def size(self) -> tuple[int, int]:
        return self.starts(LABEL, self.width)[9], self.starts(1, self.height)[9]

    def cell_at(self, x: int, y: int) -> int | None:
        columns = [i for i, start in enumerate(self.starts(LABEL, self.width)[:9]) if 0 <= x - start < self.width]
        rows = [i for i, start in enumerate(self.starts(1, self.height)[:9]) if 0 <= y - start < self.height]
        return 9 * rows[0] + columns[0] if rows and columns else None


def draw_board(view: View, shape: CellShape) -> Text:
    labels = "".join(" " * shape.has_line_before(i) + f"c{i + 1}".center(shape.width) for i in range(9))
    lines = [Text(" " * LABEL + labels, "dim")]
    for row in range(9):
        if shape.has_line_before(row):
            lines.append(_rule(row, shape))
        cells = [_cell(view, 9 * row + column, shape) for column in range(9)]
        for y in range(shape.height):
            line = Text.assemble((f"r{row + 1} " if y == (shape.height - 1) // 2 else " " * LABEL, "dim"))
            for column, cell in enumerate(cells):
                line.append_text(Text("┃") if column % 3 == 0 else Text("│" * shape.has_thin_lines, "dim"))
                line.append_text(cell[y])
            lines.append(line + "┃")
    return Text("\n", no_wrap=True).join([*lines, _rule(9, shape)])


def _rule(row: int, shape: CellShape) -> Text:
    stroke, left, thin, thick, right = list({0: "━┏┯┳┓", 3: "━┣┿╋┫", 6: "━┣┿╋┫", 9: "━┗┷┻┛"}.get(row, "─┠┼╂┨"))
    box = Text((thin * shape.has_thin_lines).join([stroke * shape.width] * 3), "dim" if row % 3 else "")
    return Text.assemble(" " * LABEL, left, box, thick, box, thick, box, right)


def _part(step: Highlights | None, candidate: tuple[int, int]) -> tuple[str, str]:
    if step is None:
        return PLAIN
    if candidate in step.removed or candidate == step.placed:
        return PLACED if candidate == step.placed else REMOVED
    if candidate not in step.pattern:
        return PLAIN
    if step.arrows:
        return TRUE if candidate in step.true else FALSE
    return OTHER if step.pattern[candidate] else PATTERN


def key_to(step: Highlights) -> Text:
    names = {TRUE: "true", FALSE: "false"} if step.arrows else {PATTERN: "pattern"}
    names |= {OTHER: "other side"} if not step.arrows and any(step.pattern.values()) else {}
    names |= {PLACED: "place"} if step.placed else {REMOVED: "remove"}
    return Text(" ").join(Text(sign + name, style) for (sign, style), name in names.items())


def _cell(view: View, cell: int, shape: CellShape) -> list[Text]:
    lines = [Text() for _ in range(shape.height)]
    parts = {digit: _part(view.step, (cell, digit)) for digit in digits_of(view.masks[cell])}
    if not parts:
        lines[(shape.height - 1) // 2] = _digit(view, cell, shape.width)
    elif shape.height == 3:
        for digit in range(1, 10):
            sign, style = parts.get(digit, PLAIN)
            sign = "·" if sign == " " and list(parts) == [5] == [digit] else sign  # or it would pass for an entry
            lines[(digit - 1) // 3].append(f"{sign}{digit}" if digit in parts else "  ", style)
    else:
        lines = _packed(parts, shape)
    for line in lines:
        line.truncate(shape.width, pad=True)
        line.stylize_before("red" if cell in view.faults else "yellow" if cell in view.doubts else "")
        line.stylize_before("reverse" if cell == view.cursor and not view.step else "")
    if cell in view.faults or cell in view.doubts:
        for line in [line for line in lines if line.plain.endswith(" ")][:1]:
            line.plain = line.plain[:-1] + ("?" if cell in view.doubts else "!")  # a fault may be only a misreading
    return lines


def _digit(view: View, cell: int, width: int) -> Text:
    given, entry = view.state.givens[cell], view.state.entries[cell]
    colour = "red" if cell in view.faults else "" if given else "cyan"
    if given:
        return Text((f"{given}" if view.has_colour else f"[{given}]").center(width), f"bold {colour}")
    return Text(str(entry or "·").center(width), colour if entry else "dim")


def _packed(parts: dict[int, tuple[str, str]], shape: CellShape) -> list[Text]:
    """Candidates close up, with one sign before those that share a part. The signs are dropped if there is no room."""
    groups = {part: "".join(str(digit) for digit in parts if parts[digit] == part) for part in ORDER}
    signed = [Text(sign.strip() + digits, style) for (sign, style), digits in groups.items() if digits]
    if len(parts) == 1 and groups[PLAIN]:
        signed.insert(0, Text("·", "dim"))  # or it would pass for an entry
    text = Text().join(signed)
    if len(text) > shape.width * shape.height:
        text = Text().join(Text(digits, style) for (_, style), digits in groups.items())
    size = shape.width - (len(text) <= (shape.width - 1) * shape.height)  # so that neighbours do not touch
    if text.plain[size - 1 : size] in list("~+=-") and len(text) < size * shape.height:
        text = text[: size - 1] + " " + text[size - 1 :]  # a sign stays with its digits
    return [Text(" " * (shape.width - size)) + text[y * size : (y + 1) * size] for y in range(shape.height)]
