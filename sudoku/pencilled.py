"""True candidates as they are shown."""

from collections.abc import Sequence
from typing import NamedTuple

from sudoku.grid import CELL_NAMES
from sudoku.masks import digits_of
from sudoku.words import wrapped

COMMENT_WIDTH = 79


class Pencilled(NamedTuple):
    """Each set of candidates is a mask for each cell."""

    masks: Sequence[int]  # with the undecided ones
    proper: Sequence[int]  # those that would make the puzzle proper
    undecided: Sequence[int]
    counts: Sequence[str]  # of their solutions, a line for a cell

    def comments(self) -> list[str]:
        """All but the masks, as lines that the reader passes over."""
        lines = []
        for title, masks in (("makes it proper", self.proper), ("undecided", self.undecided)):
            named = [f"{CELL_NAMES[cell]}={''.join(map(str, digits_of(m)))}" for cell, m in enumerate(masks) if m]
            lines += wrapped(f"# {title}: {' '.join(named)}", COMMENT_WIDTH, "#   ").split("\n") if named else []
        return lines + self.count_comments()

    def count_comments(self) -> list[str]:
        return [f"# {line}" for line in self.counts]
