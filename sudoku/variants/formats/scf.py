"""SudokuPad's `scf`: the givens, and then a letter for each rule, and perhaps a title and an author."""

import re
import string

from sudoku.grid import PuzzleError
from sudoku.variants.formats.blurbs import with_blurb
from sudoku.variants.formats.pieces import quoted
from sudoku.variants.kinds import combined, make_rule
from sudoku.variants.rule import ForeignPuzzle

# A character stands for a cell and up to five blanks after it. Its index in SIGNS is 10 * blanks + digit.
SIGNS = string.digits + string.ascii_uppercase + string.ascii_lowercase[:24]
RULES = {"x": "diagonal", "w": "windoku"}
# A title or an author runs to the next lone `*`, and `**` stands for a star in it.
PART = re.compile(r"(?P<field>[ta])(?P<text>(?:[^*]|\*\*)*+)|(?P<letter>[^*])")


def read_scf(text: str) -> ForeignPuzzle:
    """Read the text that follows `scf`."""
    givens, rest = _givens_and_rest(text)
    rules, fields = [], {}
    for part in PART.finditer(rest):
        if part["field"]:
            fields[part["field"]] = part["text"].replace("**", "*")
        elif part["letter"] in RULES:
            rules.append(make_rule(RULES[part["letter"]]))
        else:
            raise PuzzleError(f"this scf link has {quoted(part[0])} after its cells, which may be an unknown rule")
    return with_blurb(ForeignPuzzle(givens, combined(rules)), fields.get("t"), fields.get("a"))


def _givens_and_rest(text: str) -> tuple[bytes, str]:
    """The givens, and the text after them. The cells end at the 81st, or at a `*`, after which the rest are blank."""
    cells, place = bytearray(), 0
    while len(cells) < 81 and not text.startswith("*", place):
        if place == len(text):
            raise PuzzleError(f"this scf link has only {len(cells)} cells: copy the whole link again")
        if text[place] not in SIGNS:
            raise PuzzleError(f"this scf link has {quoted(text[place])} among its cells: copy the whole link again")
        blanks, digit = divmod(SIGNS.index(text[place]), 10)
        cells += bytes([digit]) + bytes(blanks)
        place += 1
    return bytes(cells[:81].ljust(81, b"\0")), text[place:]
