"""The ways in which a row of a grid, or a rule between rows, is written on a line."""

import re
from collections.abc import Sequence

from sudoku.kernel.search.job import SEPARATORS
from sudoku.reading.grids.cells import CELL, DROP_CELLS, cell_of, mask_of

WIDEST_ROW, LONGEST_ROW = 40, 400  # cells, and characters
# Between words there may also be a written `\n`, box drawing, or curly quotes.
SEPARATOR = re.compile(rf"(?:\\[nrt]|[\s\\{re.escape(SEPARATORS)}\u2500-\u257f\u2018-\u201e«»])+")
BARS = str.maketrans(dict.fromkeys("│┃║┆┊╎", "|"))
TRIAD = rf"\|? *+{CELL} ?{CELL} ?{CELL} *+"
PLAIN_ROW = re.compile(rf"(?![ |_*-]*\r?$) *+{TRIAD * 3}\|? *+", re.MULTILINE)  # but not one of strokes alone
RULE = re.compile(
    r"(?=[^\w]*[-=_*~─━═])[-=_*+|!:.',~\s\u2500-\u257f]*|\s*(?:\\(?:hline|c?midrule|toprule|bottomrule)\s*)+"
)
FRAMED_BLANKS = re.compile(r"\s*\*\s+\|[ |]+")  # an empty row in a block comment
# What may stand before a row: `Row 3:`, `3.`, `row[3] =`, a bullet. And after it: `row 3`, LaTeX's line end.
LABEL = re.compile(
    r"""^\s*(?: (?:row|r|line)\ ?\[?\d\]?\s*[:=.)]?(?=\s) | \d[.)](?=\s\S)(?!.*\d\.\s)
            | [a-z]\w+(?:\[\d\])?\s*= | [-*>]\ +(?=[\["']|\S{9}$) | \*\ +(?=\|) )
        | \s\(?(?:row\ |r)\d\)?\s*$ | \\\\.* | \\hline""",
    re.IGNORECASE | re.VERBOSE,
)
# Titles that have few characters but digits and blanks.
TITLE = re.compile(
    r"""[A-WYZ][a-wyz]{3,}[ \w]{0,5}                                                       # Grid 01
      | (?!.{9}$)\ *[#(\[]?(?:(?![0-4]{4})[1-9]\d{0,5}\.?|\d\d?(?:\.\d\d?)?|\d+/\d+|20\d\d)[):,+\]]?\ *  # a number
      | \s*(?:/\*+|\*+/)\s*                                                                # a block comment's ends
      | \W*(?:\d{4}[-/.]\d\d[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?:[ T][\d:.]+)?\W*       # a date
      | \s*([-_*])\1+\ \d+\ \1+\s*                                                         # --- 1 ---""",
    re.VERBOSE,
)
FIGURES = re.compile(r"(?<!\S)\d+\.\d+\s+\d|\d:\d\d")  # statistics, or a time
TRIPLE = re.compile(r"\s*[a-z]*[(\[]?(\d)(?:, ?| )(\d)(?:, ?| )(\d)[)\]]?[.,;]?\s*")


def words_of(text: str) -> list[str]:
    text = text.replace("e+00", "").replace("E+00", "")  # as NumPy saves a digit
    return [word for word in SEPARATOR.split(text) if word]


def plain_row(text: str) -> str | None:
    """The cells of a row in the commonest forms, which need no more thought."""
    return text.replace(" ", "").replace("|", "") if PLAIN_ROW.fullmatch(text) else None


def is_rule(text: str) -> bool:
    return RULE.fullmatch(text) is not None and not FRAMED_BLANKS.fullmatch(text)


def strokes_of(rule: str) -> str:
    """The cells of a rule such as `---------`, which could also be a row of blanks."""
    cells = "".join(words_of(rule))
    return cells if len(cells) == 9 and len(set(cells)) == 1 and "+" not in rule else ""


def marks_row(text: str) -> list[str] | None:
    """The nine groups of a row of pencil marks."""
    groups = text.translate(BARS).replace("|", " ").replace(":", " ").split()
    groups = groups[1:] if len(groups) == 10 and re.fullmatch(r"r\d", groups[0]) else groups
    if len(groups) != 9:
        return None
    groups = [cell_of(group) for group in groups]
    if all(len(group) == 1 for group in groups) or not all(map(mask_of, groups)):
        return None
    ascending = sum(len(group) > 1 and sorted(group) == [*group] for group in groups)
    if len(text) == 81 and "|" not in text and ascending < 5:
        return None  # a whole grid, with spaces for blanks
    # The nine rows of a solution on one line have nine digits each too, but in different orders.
    return groups if min(map(len, groups)) < 9 or len(set(groups)) == 1 else None


def row_cells(text: str) -> Sequence[str] | None:
    """The cells of a line that looks like a row, of whatever width. An empty field is a space."""
    if len(text) > LONGEST_ROW or TITLE.fullmatch(text):
        return None
    text = LABEL.sub("", text).translate(BARS)
    delimiter = max("\t,;&|", key=text.count)
    fields = text.strip(" ").split(delimiter)
    if delimiter == "|" and len(fields) > 10:
        fields = fields[1:-1]  # what stands outside a frame is no cell
    if 9 <= len(fields) <= WIDEST_ROW:
        return _from_fields(fields)
    triple = TRIPLE.fullmatch(text)
    return _by_position(text) or (triple.groups() if triple else _from_words(text))


def _from_fields(fields: list[str]) -> list[str] | None:
    """A row of a sheet, or of a table in Markdown or LaTeX. One odd value among digits is a fault, and more a title."""
    cells = [cell_of(field) for field in fields]
    odd = [cell for cell in cells if len(cell) > 1 and mask_of(cell) is None]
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


def _from_words(text: str) -> Sequence[str] | None:
    """Nine or more words are a cell each. Fewer are cells that stand close up."""
    words = words_of(text)
    values = [cell_of(word) for word in words] if 9 <= len(words) <= 25 else []
    if sum(value.isdigit() or mask_of(value) is not None for value in values) >= 9:
        return None if FIGURES.search(text) and max(map(len, values)) > 1 else values
    cells = "".join(words)
    if len(cells) != 9 and FIGURES.search(text):
        return None
    if strays := set((cells[1:] if len(cells) == 10 else cells).translate(DROP_CELLS)):  # a tenth may name the row
        is_typo = len(strays) == 1 and 7 <= len(cells) <= 11 and (any(map(str.isdigit, cells)) or strays == {"?"})
        return cells if is_typo else None
    return cells if 0 < len(cells) <= 12 else None
