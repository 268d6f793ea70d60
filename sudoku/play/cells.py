"""One cell as lines of styled text: its digit, or its pencil marks in the way that its size allows.

7 by 3      5 by 2     5 by 2, in a step     5 by 1
| 1   3 |   |1·3··|    |1~3··|               |1379 |
|       |   |·7·9 |    |·7·9+|
| 7   9 |
"""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from rich.text import Text

from sudoku.play import looks
from sudoku.play.layout import Layout

SHORTEST_RUN = 4  # digits in a row that are written as one range, which takes three columns


class PencilMark(NamedTuple):
    digit: int
    sign: str
    style: str
    is_note: bool = False
    is_candidate: bool = True

    @property
    def character(self) -> str:
        return looks.RAISED_DIGITS[self.digit] if self.is_note else str(self.digit)

    @property
    def urgency(self) -> tuple[bool, bool, str]:
        """For sorting, with what a step changes first, and what has no sign last."""
        return not self.sign, self.sign not in (looks.REMOVED.sign, looks.PLACED.sign), self.sign


def draw_digit(digit: Text, badges: Text, layout: Layout) -> list[Text]:
    lines = [Text() for _ in range(layout.height)]
    lines[(layout.height - 1) // 2] = Text(" " * ((layout.width - len(digit)) // 2)) + digit
    room = layout.width // 2 if layout.height == 1 else layout.width
    return _finished(lines, badges[:room], layout)


def draw_marks(marks: list[PencilMark], badges: Text, layout: Layout) -> list[Text]:
    """The marks are in the order of their digits."""
    if layout.height == 3:
        return _in_three_lines(marks, badges)
    if layout.height == 2:
        return _in_two_lines(marks, badges, layout.width)
    badges = badges[: layout.width - 1]
    return _finished([_in_one_line(marks, layout.width - len(badges))], badges, layout)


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


def _in_two_lines(marks: list[PencilMark], badges: Text, width: int) -> list[Text]:
    """1 to 5 over 6 to 9, whatever else is shown. Dots fill the other places, so that no candidate passes for an entry.

    A sign stands before its digit if that place is free, and otherwise in the corner. Badges take what room is left.
    """
    margin = (width - 5) // 2
    place_of = {digit: margin + (digit - 1) // 5 * width + (digit - 1) % 5 for digit in range(1, 10)}
    taken = {place_of[mark.digit]: Text(mark.character, mark.style) for mark in marks}
    unplaced: dict[str, Text] = {}
    spare = [mark for mark in marks if mark.sign == looks.PATTERN.sign][1:]  # one sign is enough for a pattern
    for mark in sorted((mark for mark in marks if mark.sign and mark not in spare), key=attrgetter("urgency")):
        place = place_of[mark.digit]
        if place % width and place - 1 not in taken:
            taken[place - 1] = Text(mark.sign, mark.style)
        else:
            unplaced.setdefault(mark.sign, Text(mark.sign, mark.style))
    # Anywhere but in the corner, a sign would seem to belong to the digit after it.
    taken.update(zip(range(2 * width - 1, place_of[9], -1), unplaced.values(), strict=False))
    free = [place for place in reversed(range(2 * width)) if place not in taken]
    taken.update((place, badges[index]) for index, place in enumerate(free[: len(badges)]))
    if any(mark.is_candidate for mark in marks):
        taken = dict.fromkeys(place_of.values(), Text(looks.EMPTY_PLACE, looks.FAINT)) | taken
    return [Text().join(taken.get(start + x, Text(" ")) for x in range(width)) for start in (0, width)]


def _in_one_line(marks: list[PencilMark], room: int) -> Text:
    """The first way of writing them that fits. If none does, the cell says that there are more."""
    by_urgency = sorted(marks, key=attrgetter("urgency"))
    ways = [_close_together(by_urgency, is_short=False), _close_together(by_urgency, is_short=True)]
    if by_urgency[0].sign == looks.PLACED.sign:
        ways.append(_close_together(by_urgency[:1], is_short=False))  # the other marks go when it is placed
    elif by_urgency[0].sign != looks.REMOVED.sign:
        ways.append(_in_full(marks))  # without their signs, their styles still tell them apart
    if fitting := next((text for text in ways if len(text) <= room), None):
        return fitting
    foremost = [mark for mark in by_urgency if mark.sign == by_urgency[0].sign]
    candidates = [mark._replace(is_note=False) for mark in marks if mark.is_candidate]
    if by_urgency[0].sign or not candidates:
        first = _close_together(foremost, is_short=True, is_whole_cell=foremost == marks)
    else:
        first = _close_together(candidates, is_short=True)
    if by_urgency[0].sign == looks.REMOVED.sign and len(first) == room:
        return first  # all that the step removes matters more than the sign for the rest
    return (first if len(first) < room else ways[0][: room - 1]) + Text(looks.MORE)


def all_in_a_row(marks: list[PencilMark]) -> Text:
    """Every mark after its sign, for a place that has room."""
    return _close_together(sorted(marks, key=attrgetter("urgency")), is_short=False)


def _close_together(marks: list[PencilMark], is_short: bool, is_whole_cell: bool = True) -> Text:
    text = Text()
    for sign, group in groupby(marks, attrgetter("sign")):
        alike = list(group)
        if sign:
            text.append(sign, alike[0].style)
        elif text or len(marks) == 1:
            text.append(looks.EMPTY_PLACE, looks.FAINT)  # so that they pass for no signed mark or entry
        text.append_text(_in_short(alike, is_whole_cell and alike == marks) if is_short else _in_full(alike))
    return text


def _in_full(marks: list[PencilMark]) -> Text:
    return Text.assemble(*((mark.character, mark.style) for mark in marks))


def _in_short(marks: list[PencilMark], is_whole_cell: bool) -> Text:
    """As a range, or by the digits that are missing. The sign has the style of any mark that stands out.

    Any notes come after the candidates.
    """
    candidates, notes = [mark for mark in marks if mark.is_candidate], [mark for mark in marks if mark.is_note]
    if candidates and notes:
        return _in_short([mark._replace(is_note=False) for mark in candidates], is_whole_cell) + _in_full(notes)
    first, last, styles = marks[0], marks[-1], [mark.style for mark in marks]
    usual, rare = max(styles, key=styles.count), min(styles, key=styles.count)
    if len(marks) < SHORTEST_RUN:
        return _in_full(marks)
    if last.digit - first.digit == len(marks) - 1:
        return Text.assemble((first.character, usual), (looks.RUN, rare), (last.character, usual))
    missing = [
        first._replace(digit=digit, style=usual)
        for digit in range(1, 10)
        if digit not in {mark.digit for mark in marks}
    ]
    is_shorter = is_whole_cell and len(missing) + 1 < len(marks)
    return Text.assemble((looks.ALL_BUT, rare), _in_full(missing)) if is_shorter else _in_full(marks)
