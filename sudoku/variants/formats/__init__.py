"""The formats that hold a variant, one file each. Our own is `text.py`, and `read_variant` reads the others.

The reader asks about ordinary lines too, so a format's code is imported only once some text opens as that format.
"""

from sudoku.variants.formats.openings import OPENING
from sudoku.variants.rule import ForeignPuzzle


def read_variant(text: str) -> ForeignPuzzle | None:
    """The puzzle in another program's link, string or JSON, or None if the text opens as none of those.

    Whatever opens as one and cannot be read whole raises `PuzzleError`.
    """
    opening = OPENING.match(text)
    if not opening:
        return None
    from sudoku.variants.formats.foreign import read_foreign

    return read_foreign(str(opening.lastgroup), text.strip())
