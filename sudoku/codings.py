"""The other ways in which data sets number the digits. Each is refused, since read as ours it gives wrong results."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

FROM_ZERO_WITH_BLANKS = "digits counted from 0, with -1 for a blank; add 1 to each number"
FROM_ZERO = "digits counted from 0, with no 9; add 1 to each number"
SHIFTED = "digits shifted up by one, to run to 10; subtract 1 from each number"
ONE_HOT = (
    "one-hot digits, which as pencil marks would leave each blank no digit; "
    "convert an array x with (x.argmax(-1) + 1) * x.any(-1)"
)
MOST_OF_A_DIGIT = 20  # cells that have it in a nearly right answer. A number that is in more stands for a blank.


def numbers_in(value: object) -> list[float]:
    """Those of nested lists, or the digits of a grid that is one word."""
    if isinstance(value, list):
        return [number for item in value for number in numbers_in(item)]
    if isinstance(value, str):
        if len(value) == 81 and value.isdecimal():
            return list(map(int, value))
        return [int(value)] if len(value) < 3 and value.removeprefix("-").isdecimal() else []
    return [value] if isinstance(value, int | float) else []


def other_coding(grids: Sequence[Sequence[float]], *, are_answers: bool = False) -> str | None:
    """Which coding these grids have, and how to convert them. One puzzle alone may well lack just its nines."""
    grids = [grid for grid in grids if len(grid) == 81]
    counts, most = Counter(chain(*grids)), MOST_OF_A_DIGIT * len(grids)
    if counts.keys() <= set(range(-1, 9)) and counts[-1] and counts[0]:
        return FROM_ZERO_WITH_BLANKS
    if counts.keys() == set(range(9)) and counts[0] <= most and (are_answers or len(grids) > 1):
        return FROM_ZERO
    if counts.keys() <= set(range(1, 11)) and counts[10] and len(counts) > 2 and not 0 < counts[1] <= most:
        return SHIFTED
    return None


def is_one_hot(marks: Any) -> bool:
    """Whether an array of booleans, nine for each cell, has at most one digit in a cell and none in several."""
    digits = marks.reshape(-1, 81, 9).sum(axis=2)
    return bool(digits.max(initial=0) <= 1 and (digits == 0).sum() > len(digits))
