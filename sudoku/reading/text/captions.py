"""The captions that we write under a drawn grid, which are never part of a puzzle, whatever they hold.

A caption is known by its place and its opening word. It stands under the bottom of a frame and any rules or comments,
it opens with a status or a grade, and its further lines are indented.
"""

import re

from sudoku.reading.grids.cells import is_readable
from sudoku.reading.grids.line import Line, LineKind
from sudoku.result import Grade, Status

FRAME_BOTTOMS = ("└", "┗", "╚", "'-")
OPENING = re.compile(rf"(?:{'|'.join([*Status, *Grade])}): ")
OPENING_WITH_NO_GRID = re.compile(r"malformed \(line \d+\): ")


class Captions:
    """Is shown the lines of a text in order."""

    def __init__(self) -> None:
        self.is_under_frame = self.is_in_caption = False

    def note_frame(self) -> None:
        self.is_under_frame, self.is_in_caption = True, False

    def includes(self, text: str, line: Line) -> bool:
        """Take the next line, and say whether it is part of a caption."""
        if self.is_in_caption and text.startswith("  ") and text.strip():
            return True
        opens = OPENING_WITH_NO_GRID.match(text) or (self.is_under_frame and OPENING.match(text))
        self.is_in_caption = bool(opens) and not any(map(is_readable, line.grids))
        if self.is_in_caption or line.kind not in (LineKind.RULES, LineKind.COMMENT):
            self.is_under_frame = text.startswith(FRAME_BOTTOMS)
        return self.is_in_caption
