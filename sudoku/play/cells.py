"""One cell as lines of styled text: its digit, or its pencil marks in the way that its size allows.

7 by 3      5 by 2     5 by 2, in a step     5 by 1
| 1   3 |   |1·3··|    |+1~3 |               |1379 |
|       |   |·7·9 |    |·79 ^|
| 7   9 |
"""

from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from sudoku.play import looks
from sudoku.play.layout import Layout


class PencilMark(NamedTuple):
    digit: int
    sign: str
    style: str
    is_note: bool = False
    is_candidate: bool = True

    @property
    def character(self) -> str:
        return looks.RAISED_DIGITS[self.digit] if self.is_note else str(self.digit)


def draw_digit(digit: Text, badges: Text, layout: Layout) -> list[Text]:
    lines = [Text() for _ in range(layout.height)]
    lines[(layout.height - 1) // 2] = Text(" " * ((layout.width - len(digit)) // 2)) + digit
    return _finished(lines, badges, layout)


def draw_marks(marks: list[PencilMark], badges: Text, layout: Layout) -> list[Text]:
    """The marks are in the order of their digits."""
    if layout.height == 3:
        return _in_three_lines(marks, badges)
    has_signs = any(mark.sign for mark in marks)
    if layout.height == 2 and not has_signs and len(badges) <= 1:
        return _finished(_in_two_lines(marks), badges, layout)
    return _finished(_packed(marks, layout, len(badges)), badges, layout)


def _finished(lines: list[Text], badges: Text, layout: Layout) -> list[Text]:
    """Each line at the cell's width, with the badges at the end of the last."""
    for line in lines[:-1]:
        line.truncate(layout.width, pad=True)
    lines[-1].truncate(layout.width - len(badges), pad=True)
    lines[-1].append_text(badges)
    return lines


def _in_three_lines(marks: list[PencilMark], badges: Text) -> list[Text]:
    """Each digit has its own place, with room for a sign before it. The last column is for the badges."""
    lines, by_digit = [Text(), Text(), Text()], {mark.digit: mark for mark in marks}
    for digit in range(1, 10):
        line, mark = lines[(digit - 1) // 3], by_digit.get(digit)
        if mark is None:
            line.append("  ")
        elif mark.sign:
            line.append(mark.sign + mark.character, mark.style)
        else:
            could_pass_for_an_entry = digit == 5 and len(marks) == 1 and not mark.is_note
            line.append(looks.EMPTY_PLACE if could_pass_for_an_entry else " ", looks.FAINT)
            line.append(mark.character, mark.style)
    for index, line in enumerate(lines):
        line.append_text(badges[index] if index < len(badges) else Text(" "))
    return lines


def _in_two_lines(marks: list[PencilMark]) -> list[Text]:
    """1 to 5 over 6 to 9. Dots fill the other places among candidates, so that none can pass for an entry."""
    lines, by_digit = [Text(), Text()], {mark.digit: mark for mark in marks}
    filler = looks.EMPTY_PLACE if any(mark.is_candidate for mark in marks) else " "
    for digit in range(1, 10):
        line = lines[0] if digit <= 5 else lines[1]
        if mark := by_digit.get(digit):
            line.append(mark.character, mark.style)
        else:
            line.append(filler, looks.FAINT)
    return lines


def _packed(marks: list[PencilMark], layout: Layout, reserved: int) -> list[Text]:
    """Close together, with those that have a sign first. If some must be left off, the cell says so."""
    signed = sorted((mark for mark in marks if mark.sign), key=lambda mark: mark.sign)
    first = Text()
    for sign, group in groupby(signed, key=lambda mark: mark.sign):
        for index, mark in enumerate(group):
            first.append(mark.character if index else sign + mark.character, mark.style)
    rest = Text().join(Text(mark.character, mark.style) for mark in marks if not mark.sign)
    if rest and (first or len(marks) == 1):
        rest = Text.assemble((looks.EMPTY_PLACE, looks.FAINT), rest)  # so that they pass for no signed mark or entry
    width, room = layout.width, layout.width * layout.height - reserved
    if layout.height == 2 and len(first) <= width and len(rest) <= width - reserved:
        return [first, rest]
    text = first + rest
    if len(text) > room:
        text = text[: room - 1] + Text(looks.MORE)
    return [text[start : start + width] for start in range(0, width * layout.height, width)]
