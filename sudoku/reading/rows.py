"""One line as a row of a grid, or as a rule between rows."""

import re
from collections.abc import Sequence

from sudoku.reading.cells import CELL, DROP_CELLS, cell_of, mask_of
from sudoku.reading.line import words_of

BARS = str.maketrans(dict.fromkeys("│┃║┆┊╎", "|"))
TRIAD = rf"\|? *+{CELL} ?{CELL} ?{CELL} *+"
PLAIN_ROW = re.compile(rf"(?![ |_*-]*$) *+{TRIAD * 3}\|? *+", re.MULTILINE)  # but not one of strokes alone
PLAIN_ROWS = re.compile(rf"(?:{PLAIN_ROW.pattern}\n){{1,8}}", re.MULTILINE)
RULE = re.compile(
    r"(?=[^\w]*[-=_*~─━═])[-=_*+|!:.',~\s\u2500-\u257f]*|\s*(?:\\(?:hline|c?midrule|toprule|bottomrule)\s*)+"
)
FRAMED_BLANKS = re.compile(r"\s*\*\s+\|[ |]+")  # in a block comment
# What may stand before and after a row: `Row 3:`, `3.`, `row[3] =`, a bullet; `row 3`, LaTeX's line end.
LABEL = re.compile(
    r"""^\s*(?: (?:row|r|line)\ ?\[?\d\]?\s*[:=.)]?(?=\s) | (?:row|r)\d[:=] | \d[.)](?=\s\S)(?!.*\d\.\s)
            | [a-z]\w+(?:\[\d\])?\s*= | [-*>]\ +(?=[\["']|\S{9}$) | \*\ +(?=\|) )
        | \s\(?(?:row\ |r)\d\)?\s*$ | \\\\.* | \\hline""",
    re.IGNORECASE | re.VERBOSE,
)
# Lines of digits and blanks that are not rows: a date and time, a number between two rules, statistics.
NUMERIC_TITLE = re.compile(
    r"\W*(?:\d{4}[-/.]\d\d[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?:[ T][\d:.]+)?\W*|\s*([-_*])\1+ \d+ \1+\s*"
)
TITLE = re.compile(r"[A-WYZ][a-wyz]{3,}[ \w]{0,5}")
FIGURES = re.compile(r"(?<!\S)\d+\.\d+\s+\d|\d:\d\d")
TRIPLE = re.compile(r"\s*[a-z]*[(\[]?(\d)(?:, ?| )(\d)(?:, ?| )(\d)[)\]]?[.,;]?\s*")
WIDEST_ROW = 40  # fields in a sheet
LONGEST_ROW = 400  # characters


def plain_row(text: str) -> str | None:
    """The cells of a row in the commonest forms, which need no more thought."""
    return text.replace(" ", "").replace("|", "") if PLAIN_ROW.fullmatch(text) else None


def is_rule(text: str) -> bool:
    return RULE.fullmatch(text) is not None and not FRAMED_BLANKS.fullmatch(text)


def strokes_of(rule: str) -> str | None:
    """The cells of a rule such as `---------`, which could also be a row of blanks."""
    cells = "".join(words_of(rule))
    return cells if len(cells) == 9 and len(set(cells)) == 1 and "+" not in rule else None


def marks_row(text: str) -> list[str] | None:
    """The nine groups of a row of pencil marks."""
    groups = text.translate(BARS).replace("|", " ").replace(":", " ").split()
    if len(groups) != 9:
        return None
    groups = [cell_of(group) for group in groups]
    if all(len(group) == 1 for group in groups) or not all(map(mask_of, groups)):
        return None
    if (
        len(text) == 81
        and "|" not in text
        and sum(len(group) > 1 and sorted(group) == [*group] for group in groups) < 5
    ):
        return None  # a whole grid, with spaces for blanks
    # The nine rows of a solution on one line have nine digits each too, but in different orders.
    return groups if min(map(len, groups)) < 9 or len(set(groups)) == 1 else None


def read_row(text: str) -> Sequence[str] | None:
    """The cells of a line that looks like a row, of whatever width. An empty field is a space."""
    if len(text) > LONGEST_ROW or TITLE.fullmatch(text):
        return None
    text = LABEL.sub("", text).translate(BARS)
    triple = TRIPLE.fullmatch(text)
    return _fields(text) or _by_position(text) or (triple.groups() if triple else _words(text))


def _fields(text: str) -> list[str] | None:
    """A row of a sheet or of a table in Markdown or LaTeX."""
    delimiter = max("\t,;&|", key=text.count)
    fields = text.strip(" ").split(delimiter)
    if delimiter == "|" and len(fields) > 10:
        fields = fields[1:-1]  # what stands outside a frame is no cell
    if not 9 <= len(fields) <= WIDEST_ROW:
        return None
    cells = [cell_of(field) for field in fields]
    odd = [cell for cell in cells if len(cell) > 1 and mask_of(cell) is None]
    # One odd value is a fault in a row; but with no digits beside it, it is a title.
    return None if len(odd) > 1 or (odd and not any(map(str.isdigit, cells))) else cells


def _by_position(text: str) -> str | None:
    """A row with spaces for blanks, where a frame or its length shows the place of each digit."""
    inside = text.strip(" ")[1:-1] if text.strip(" ").startswith("|") and text.rstrip().endswith("|") else text
    parts = inside.split("|")
    size, each = len(parts[0]), 9 // len(parts)
    if len(parts) not in (1, 3) or any(len(part) != size for part in parts) or inside.strip("123456789 |"):
        return None
    # Close up, spaced, spaced with margins, or three characters a cell.
    places = {each: slice(None), 2 * each - 1: slice(0, None, 2), 2 * each + 1: slice(1, None, 2)}
    places[3 * each] = slice(1, None, 3)
    if size not in places or ("|" not in text and size > 9):
        return None
    cells = "".join(part[places[size]] for part in parts)
    return cells if cells.replace(" ", "") == inside.replace(" ", "").replace("|", "") else None


def _words(text: str) -> Sequence[str] | None:
    words = words_of(text)
    if len(words) >= 9:
        values = [cell_of(word) for word in words]
        if all(len(value) == 1 for value in values):
            are_cells = len(values) <= 12 and not "".join(values[1:]).translate(DROP_CELLS)
            return values if are_cells else _joined(text, values)
        if len(words) <= 25 and sum(mask_of(value) is not None or value.isdigit() for value in values) >= 9:
            return values if not FIGURES.search(text) else None
    return _joined(text, words)


def _joined(text: str, words: list[str]) -> str | None:
    cells = "".join(words)
    if len(cells) != 9 and (NUMERIC_TITLE.fullmatch(text) or FIGURES.search(text)):
        return None
    strays = set((cells[1:] if len(cells) == 10 else cells).translate(DROP_CELLS))
    if strays:
        is_typo = len(strays) == 1 and 7 <= len(cells) <= 11 and (any(map(str.isdigit, cells)) or strays == {"?"})
        return cells if is_typo else None
    return cells if 0 < len(cells) <= WIDEST_ROW else None
