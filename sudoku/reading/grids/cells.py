"""81 cells as a grid, whether they come as one word or as separate values."""

import re
from collections.abc import Sequence
from typing import TypeGuard

from sudoku.batch import Fault, Reading
from sudoku.codings import FROM_ZERO_WITH_BLANKS, numbers_in, other_coding
from sudoku.grid import TO_VALUES, VALUES, Cells, why_not_cells
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.puzzle import SPELLED, Puzzle, from_masks
from sudoku.variants.formats.openings import OPENING

MINUS_ONE = "\u2212"  # stands for a value of -1, which is a blank unless the digits are counted from 0
BLANKS = ".0_*-xX·" + MINUS_ONE
NEVER_BLANKS = ",;|\"'`()[]{}\\"  # any other sign may be the blank of a grid that has no other
MOST_TYPOS = 2  # so a sign that is in more cells than this is no slip
CELL = f"[1-9{re.escape(BLANKS)}]"  # in a regular expression
ANY_TO_VALUES = TO_VALUES | dict.fromkeys(map(ord, BLANKS), 0)
TO_DOT_NOTATION = str.maketrans(dict.fromkeys(BLANKS, "."))
DROP_CELLS = str.maketrans("", "", BLANKS + "123456789")

# Full-width forms and what word processors put in, as the characters that were typed; invisible ones as nothing.
AS_TYPED: dict[int, int | str | None] = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
AS_TYPED |= str.maketrans(
    "\xa0\u2003\u2009\u202f\u3000\u2013\u2014\u2212•∙⋅・□", "     ---·····", "\ufeff\u200b\u2060\x1a"
)
AS_TYPED[ord("…")] = "..."
NOT_AS_TYPED = frozenset(map(chr, AS_TYPED))
COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")

# What programs write for a value that is not there.
NOTHING = {"", "null", "none", "nil", "nan", "na", "n/a", "#n/a", "<na>", "nat", "undefined", "missing", "\\n"}
BLANK_VALUES = NOTHING | {"-1", "?", "np.nan", "nothing", "~", "&nbsp;"}
# A digit as a float or in a LaTeX command, or any word in Markdown's emphasis.
DRESSED_DIGIT = re.compile(r"(-1|\d)(?:\.0*)?(?:[eE]\+?0+)?|\\\w+\{(\d)\}|[*_]{1,2}([^\W_]+)[*_]{1,2}")
SPREADSHEET_NUMBER = re.compile(r"\b[1-9](?:[.,]\d{1,20})?[eE]\+(?:[5-7]\d|80)\b")
MOST_LEADING_ZEROS = 12  # that a puzzle is likely to have lost by being stored as a number
FEWEST_GROUPS = 4  # of candidates, in a grid of pencil marks that has blanks too
OTHER_SIZES = {side * side: side for side in (4, 6, 12, 16, 25)}
MASK_OF_SPELLING = {spelling: mask for mask, spelling in enumerate(SPELLED)}
# A cell's candidates, with the signs and letters that forums use to point at them.
GROUP = re.compile(r"[*#@^%+$&]{0,2}[a-zA-Z]{0,2}([-+()1-9]{1,14})[a-zA-Z]{0,2}[*#@^%'$&]{0,2}")


def as_typed(text: str) -> str:
    if text.isascii() and "\x1b" not in text and "\x1a" not in text:
        return text
    if text.startswith("{") and OPENING.match(text):
        return text  # another program's JSON, whose title and rules in words are kept as they are
    text = COLOUR_CODE.sub("", text)
    for odd in NOT_AS_TYPED.intersection(text):  # on a long text, this is many times quicker than translating it all
        text = text.replace(odd, odd.translate(AS_TYPED))
    return text


def is_readable(grid: Reading | None) -> TypeGuard[Puzzle]:
    return isinstance(grid, Puzzle)


def is_plain(grid: Reading | None) -> TypeGuard[Puzzle]:
    return isinstance(grid, Puzzle) and grid.is_plain


def is_full(grid: Reading | None) -> bool:
    return isinstance(grid, Puzzle) and 0 not in grid.givens and grid.is_plain


def has_only_global_rules(grid: Puzzle) -> bool:
    """Whether it is rules that take no cells, on an empty grid."""
    return bool(grid.rules) and not any(grid.givens) and not any(rule.cells for rule in grid.rules)


def is_cells(word: str) -> bool:
    return not word.translate(DROP_CELLS)


def is_nothing(text: str) -> bool:
    return text.strip(" \t\"',[]{}").lower() in NOTHING


def other_size(side: int) -> Fault:
    return Fault(f"a {side}x{side} grid? Only 9x9 is supported")


def read_cells(text: str) -> Reading:
    """Read text that should be 81 cells, or 729 pencil marks, and nothing else."""
    size = len(text)
    if size == 81:
        values = text.translate(ANY_TO_VALUES).encode(errors="replace")
        strays = values.translate(None, VALUES)
        if MINUS_ONE in text and "0" in text and "9" not in text:
            return Fault(f"it has {FROM_ZERO_WITH_BLANKS}")
        if not strays:
            return Puzzle(values)
        # Spaces at the ends alone are likelier the padding of a grid that is cut short.
        sign = other_blank(text)
        if sign and sign in text.strip() and (sign in "? " or MOST_TYPOS < text.count(sign) < 81):
            return read_cells(text.replace(sign, "."))
        return Fault(why_not_cells(text.translate(TO_DOT_NOTATION)))
    if size == 729:
        return _read_sukaku(text.translate(TO_DOT_NOTATION))
    fault = f"expected 81 cells, found {size}"
    if size in OTHER_SIZES:
        return Fault(f"{fault}: {other_size(OTHER_SIZES[size])}")
    could_be_number = text.isdigit() and "0" in text and text[0] != "0"
    if could_be_number and 81 - MOST_LEADING_ZEROS <= size < 81:
        fault += "; if it was stored as a number, its leading zeros were dropped"
    return miscounted(fault, text)


def miscounted(message: str, text: str) -> Fault:
    """A fault that keeps its text if that has one cell too few or too many, so that the slip can be looked for."""
    fault = Fault(message)
    if len(text) in (80, 82):
        fault.miscounted_text = text
    return fault


def miscounted_cells(fault: Fault) -> Cells:
    """The 80 or 82 cells that a fault has kept, or else none."""
    text = fault.miscounted_text
    return text.translate(ANY_TO_VALUES).encode() if is_cells(text) else b""


def other_blank(cells: str) -> str | None:
    """The one sign that stands among these digits, if it is none of the usual blanks and could be a blank."""
    signs = set(cells).difference("123456789")
    sign = signs.pop() if len(signs) == 1 else "0"
    return sign if sign.isprintable() and not sign.isdigit() and sign not in BLANKS + NEVER_BLANKS else None


def _read_sukaku(text: str) -> Reading:
    groups = [text[start : start + 9] for start in range(0, 729, 9)]
    masks = [MASK_OF_SPELLING.get(group, -1) for group in groups]
    if -1 in masks:
        return Fault(f"729 characters, but {groups[masks.index(-1)]!r} is not a cell's nine pencil marks")
    return from_masks(masks)


def cell_of(value: str) -> str:
    """A separate value as one character: a digit, a blank, or a space if it is empty. Anything else stays as it is."""
    if len(value) == 1 and value < "?":
        return value
    value = as_typed(value).strip(" \t\"'`[](){}")
    if dressed := DRESSED_DIGIT.fullmatch(value):
        value = dressed[dressed.lastindex or 0]
    if value.lower() in BLANK_VALUES:
        return {"": " ", "-1": MINUS_ONE}.get(value, ".")
    return value


def mask_of(cell: str) -> int | None:
    """The mask of a group of candidates such as `259`, or None if it is not one."""
    if len(cell) == 1 and cell in BLANKS + " ":
        return ALL_DIGITS
    group = GROUP.fullmatch(cell)
    digits = [int(character) for character in group[1] if character.isdigit()] if group else []
    if not digits or len(set(digits)) < len(digits):
        return None
    return sum(BIT[digit] for digit in digits)


def read_values(cells: Sequence[str]) -> Reading:
    """Read 81 results of `cell_of`."""
    text = "".join(cells)
    if len(text) > len(cells):
        odd = next(cell for cell in cells if len(cell) > 1)
        coding = other_coding([numbers_in(list(cells))])
        return Fault(f"it has {coding}" if coding else f"{odd[:20]!r} is not a digit or a blank")
    return read_cells(text.replace(" ", "."))


def read_groups(cells: Sequence[str]) -> Reading:
    """Read 81 results of `cell_of`, of which some may be groups of candidates."""
    groups = sum(len(cell) > 1 for cell in cells)
    # A grid that has blanks, and only a few cells of several digits, was mistyped: it does not hold pencil marks.
    has_blanks = any(cell in BLANKS + " " for cell in cells)
    if not groups or "10" in cells or (has_blanks and groups < FEWEST_GROUPS):
        return read_values(cells)
    return read_marks(cells)


def read_marks(cells: Sequence[str]) -> Reading:
    masks = []
    for cell in cells:
        mask = mask_of(cell)
        if mask is None:
            return Fault(f"{cell[:20]!r} is not a digit, a blank or a group of pencil marks")
        masks.append(mask)
    return from_masks(masks)
