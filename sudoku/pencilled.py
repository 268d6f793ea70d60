"""True candidates as they are shown."""

from collections.abc import Sequence
from typing import NamedTuple

from sudoku.grid import CELL_NAMES
from sudoku.masks import digits_of
from sudoku.words import wrapped

COMMENT_WIDTH = 79


def named(masks: Sequence[int]) -> str:
    """Such as `r1c2=37 r4c4=9`."""
    cells = [(name, "".join(map(str, digits_of(mask)))) for name, mask in zip(CELL_NAMES, masks, strict=True) if mask]
    return " ".join(f"{name}={digits}" for name, digits in cells)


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
            if any(masks):
                lines += wrapped(f"# {title}: {named(masks)}", COMMENT_WIDTH, "#   ").split("\n")
        return lines + self.count_comments()

    def count_comments(self) -> list[str]:
        return [f"# {line}" for line in self.counts]
