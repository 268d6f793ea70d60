"""The ways in which a row of a grid, or a divider between rows, is written on a line."""

import re
from collections.abc import Sequence

from sudoku.kernel.search.job import SEPARATORS
from sudoku.reading.grids.cells import CELL, DROP_CELLS, cell_of, mask_of, other_blank

WIDEST_ROW = 40  # cells, with a sheet's margins
LONGEST_ROW = 400  # characters
MOST_WORDS = 25  # in a row of the largest size that is refused by name
MOST_CLOSE_UP = 12  # cells with no space between them, in a row that has some too many
WIDTHS_WITH_TYPO = range(7, 12)  # of a row that has a stray character
FEWEST_SORTED_GROUPS = 5  # in a row of pencil marks that could also be a whole grid with spaces for blanks

# Between words there may also be a written `\n`, box drawing, or curly quotes.
SEPARATOR = re.compile(rf"(?:\\[nrt]|[\s\\{re.escape(SEPARATORS)}\u2500-\u257f\u2018-\u201e«»])+")
BARS = str.maketrans(dict.fromkeys("│┃║┆┊╎", "|"))

TRIAD = rf"\|? *+{CELL} ?{CELL} ?{CELL} *+"
STROKES_ALONE = r"[ |_*-]*\r?$"
PLAIN_ROW = re.compile(rf"(?!{STROKES_ALONE}) *+{TRIAD * 3}\|? *+", re.MULTILINE)
DIVIDER = re.compile(
    r"""(?=[^\w]*[-=_*~─━═]) [-=_*+|!:.',~\s\u2500-\u257f]*     # a stroke, among other strokes, corners and spaces
      | \s* (?:\\(?:hline|c?midrule|toprule|bottomrule)\s*)+    # LaTeX's dividers""",
    re.VERBOSE,
)
# A killer's frame has the totals of its cages in the walls between its rows, as in `┠12─────┬7──┨`.
WALLS_WITH_TOTALS = re.compile(r"(?=.*[─━┈])\s*[┏┣┠┃](?:[\u2500-\u257f ]|(?<=[\u2500-\u257f])\d\d?(?=[─━]))+")
FRAMED_BLANKS = re.compile(r"\s*\*\s+\|[ |]+")  # an empty row in a block comment
# `Row 3:` before the cells, perhaps after a bullet and in bold.
ROW_LABEL = r"^\s* (?:[-*+·]\ |\d[.)]\ )? (\*\*)? (?:row|r|line)\ ?\[?\d\]?\s*[:=.)]? (?:\1:?)? (?=\s)"
LABEL = re.compile(
    rf"""{ROW_LABEL}
      | ^\s* \d[.)] (?=\s\S) (?!.*\d\.\s)                   # `3.`, unless the cells are floats such as `3.` too
      | ^\s* [a-z]\w+(?:\[\d\])?\s*=                        # `row[3] =`
      | ^\s* [-*>]\ + (?=[\["']|\S{{9}}$)                   # a bullet
      | ^\s* \*\ + (?=\|)                                   # the margin of a block comment
      | \s\(?(?:row\ |r)\d\)?\s*$                           # `row 3` after the cells
      | \\begin\{{\w+\}}\{{[|clr ]*\}}                       # LaTeX's list of columns, whose bars could frame a row
      | \\\\.* | \\hline                                    # LaTeX's line end and divider""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBER = r"(?![0-4]{4})[1-9]\d{0,5}\.? | \d\d?(?:\.\d\d?)? | \d+/\d+ | 20\d\d"  # not a row of a 4x4 grid
DATE = r"\d{4}[-/.]\d\d[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.]\d{4}"
# Titles that have few characters but digits and blanks, and so could pass for rows.
TITLE = re.compile(
    rf"""[A-WYZ][a-wyz]{{3,}}[ \w]{{0,5}}                   # `Grid 01`
      | (?!.{{9}}$) \ *[#(\[]? (?:{NUMBER}) [):,+\]]?\ *    # a number, unless it is as wide as a row
      | \W* (?:{DATE}) (?:[ T][\d:.]+)? \W*                 # a date, perhaps with a time
      | \s* (\d\d?)\ ?[ ,x\xd7]\ ?\1 (?:\ 3\ 3)? \s*        # the grid's size, as in `9 9` or `9x9`
      | \s* (?:/\*+|\*+/) \s*                               # a block comment's ends
      | \s* ([-_*])\2+\ \d+\ \2+ \s*                        # `--- 1 ---`""",
    re.VERBOSE,
)
# Nine cells with words before or after them, as in `echo "53..7....` and `3 4 5 2 8 6 1 7 9. Done!`
SPACED_TRIAD = rf"{CELL}(?P=gap){CELL}(?P=gap){CELL}"
NINE_CELLS = (
    rf"[|\[]?\ ?(?P<cells>{CELL}(?P<gap>,?\ ?){CELL}(?P=gap){CELL}(?:[\ ,|]{{0,3}}{SPACED_TRIAD}){{2}})\ ?[|\]]?"
)
AFTER_WORDS = rf"""[^\W\d_]{{2}}(?:[^\s\d]{{0,4}}|\W?\d{{1,6}}:\**)[\ :="'`]+{NINE_CELLS},?\ *$"""
BEFORE_WORDS = rf"""\ *`?{NINE_CELLS}[.!]?[^\d.,\t]{{0,6}}?(?:(?<=\W)[^\W\d_]{{2}}|[\u2700-\u27bf])"""
SEVERAL_CELLS = re.compile(r"[\d.][])]? +[\[(]?[\d.]")
FIGURES = re.compile(r"(?<!\S)\d+\.\d+\s+\d|\d:\d\d")  # statistics, or a time
TRIPLE = re.compile(r"\s*[a-z]*[(\[]?(\d)(?:, ?| )(\d)(?:, ?| )(\d)[)\]]?[.,;]?\s*")  # such as `cell(1, 2, 3).`


def words_of(text: str) -> list[str]:
    text = text.replace("e+00", "").replace("E+00", "")  # as NumPy saves a digit
    return [word for word in SEPARATOR.split(text) if word]


def plain_row(text: str) -> str | None:
    """The cells of a row in the commonest forms, which need no more thought."""
    return text.replace(" ", "").replace("|", "") if PLAIN_ROW.fullmatch(text) else None


def row_with_other_blank(text: str) -> str | None:
    """The cells of a row whose blank is some sign that could otherwise be taken for a comment or a separator."""
    words = re.split(r"[\s|,]+", text.strip(" |")) if len(text) <= WIDEST_ROW else []
    cells = "".join(words)
    is_row = len(cells) == 9 and len(set(map(len, words))) == 1 and other_blank(cells)
    return cells if is_row and not TITLE.fullmatch(text) and not re.fullmatch(r"#\d+", text) else None


def row_after_words(text: str) -> str:
    found = re.search(AFTER_WORDS, text[-LONGEST_ROW:]) if not text.startswith("|") else None
    return "".join(words_of(found["cells"])) if found else ""


def row_before_words(text: str) -> str:
    found = re.match(BEFORE_WORDS, text)
    return "".join(words_of(found["cells"])) if found else ""


def is_divider(text: str) -> bool:
    if WALLS_WITH_TOTALS.fullmatch(text):
        return True
    return DIVIDER.fullmatch(text) is not None and not FRAMED_BLANKS.fullmatch(text)


def strokes_of(divider: str) -> str:
    """The cells of a divider such as `---------`, which could also be a row of blanks."""
    cells = "" if WALLS_WITH_TOTALS.fullmatch(divider) else "".join(words_of(divider))
    is_nine_alike = len(cells) == 9 and len(set(cells)) == 1
    return cells if is_nine_alike and "+" not in divider else ""


def marks_row(text: str) -> list[str] | None:
    """The nine groups of a row of pencil marks."""
    if " " not in text:
        return None
    words = text.translate(BARS).replace("|", " ").replace(":", " ").split()
    if len(words) == 10 and re.fullmatch(r"r\d", words[0]):
        words = words[1:]
    if len(words) != 9:
        return None
    groups = [cell_of(word) for word in words]
    if all(len(group) == 1 for group in groups) or not all(map(mask_of, groups)):
        return None
    return None if _is_whole_grid(text, groups) else groups


def _is_whole_grid(text: str, groups: list[str]) -> bool:
    """Whether nine groups of digits are all of a grid, and not the pencil marks of one row."""
    are_rows_of_solution = all(len(group) >= 9 and group.isdigit() for group in groups) and len(set(groups)) > 1
    sorted_groups = [group for group in groups if len(group) > 1 and sorted(group) == list(group)]
    has_spaces_for_blanks = len(text) == 81 and "|" not in text and len(sorted_groups) < FEWEST_SORTED_GROUPS
    return are_rows_of_solution or has_spaces_for_blanks


def row_cells(text: str) -> Sequence[str] | None:
    """The cells of a line that looks like a row, of whatever width. An empty field is a space."""
    if len(text) > LONGEST_ROW or TITLE.fullmatch(text):
        return None
    is_named_as_row = re.match(ROW_LABEL, text, re.IGNORECASE | re.VERBOSE)
    text = LABEL.sub("", text).translate(BARS)
    if is_named_as_row and (cells := row_before_words(text)):
        return cells
    delimiter = max("\t,;&|", key=text.count)
    fields = text.strip(" ").split(delimiter)
    if delimiter == "|" and len(fields) > 10:
        fields = fields[1:-1]  # what stands outside a frame is no cell
    is_walled = delimiter == "|" and any(SEVERAL_CELLS.search(field) for field in fields)  # as a jigsaw's regions are
    if 9 <= len(fields) <= WIDEST_ROW and not is_walled:
        return _from_fields(fields)
    if placed := _by_position(text):
        return placed
    if triple := TRIPLE.fullmatch(text):
        return triple.groups()
    return _from_words(text)


def _from_fields(fields: list[str]) -> list[str] | None:
    """A row of a sheet, or of a table in Markdown or LaTeX.

    One odd value among digits makes a faulty row. With more of them, or with no digit, the line is a title.
    """
    cells = [cell_of(field) for field in fields]
    odd = [cell for cell in cells if len(cell) > 1 and mask_of(cell) is None]
    has_digit = any(map(str.isdigit, cells))
    return cells if not odd or (len(odd) == 1 and has_digit) else None


def _by_position(text: str) -> str | None:
    """A row with spaces for blanks, where a frame or its length shows the place of each digit."""
    has_frame = text.strip(" ").startswith("|") and text.rstrip().endswith("|")
    inside = text.strip(" ")[1:-1] if has_frame else text
    parts = inside.split("|")
    width = len(parts[0])
    if len(parts) not in (1, 3) or any(len(part) != width for part in parts) or inside.strip("123456789 |"):
        return None
    if "|" not in text and width != 9:
        return None
    places = _places_of_cells(9 // len(parts), width)
    if places is None:
        return None
    cells = "".join(part[places] for part in parts)
    has_every_digit = cells.replace(" ", "") == inside.replace(" ", "").replace("|", "")
    return cells if has_every_digit else None


def _places_of_cells(cells: int, width: int) -> slice | None:
    """Where so many cells stand among so many characters."""
    layouts = {
        cells: slice(None),  # `123`
        2 * cells - 1: slice(0, None, 2),  # `1 2 3`
        2 * cells + 1: slice(1, None, 2),  # ` 1 2 3 `
        3 * cells: slice(1, None, 3),  # ` 1  2  3 `
    }
    return layouts.get(width)


def _from_words(text: str) -> Sequence[str] | None:
    """Nine or more words are a cell each. Fewer are cells that stand close up."""
    words = words_of(text)
    if 9 <= len(words) <= MOST_WORDS:
        values = [cell_of(word) for word in words]
        if sum(value.isdigit() or mask_of(value) is not None for value in values) >= 9:
            are_statistics = FIGURES.search(text) and max(map(len, values)) > 1
            return None if are_statistics else values
    cells = "".join(words)
    if len(cells) != 9 and FIGURES.search(text):
        return None
    without_label = cells[1:] if len(cells) == 10 else cells  # a tenth character may name the row
    strays = set(without_label.translate(DROP_CELLS))
    if not strays:
        return cells if 0 < len(cells) <= MOST_CLOSE_UP else None
    looks_like_cells = any(map(str.isdigit, cells)) or strays == {"?"}
    is_mistyped_row = len(strays) == 1 and len(cells) in WIDTHS_WITH_TYPO and looks_like_cells
    return cells if is_mistyped_row else None
