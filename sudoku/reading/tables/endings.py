"""Quick ways to the grid with which a reply ends. Each leads to what the whole reader would find, or else gives up."""

import re
from collections.abc import Iterator
from functools import cache

from sudoku.grid import BLOCK_TO_VALUES
from sudoku.puzzle import Puzzle
from sudoku.reading.grids.values import is_sentence
from sudoku.reading.leftovers import WORD

NOT_DIGITS = bytes(code for code in range(256) if not chr(code).isdigit())
ENDINGS = (300, 1500)  # characters: enough for nine rows and a few words, and for nearly any layout
SHORTEST_TEXT = 4  # times the length of an ending; with less, it is as well to read all


@cache
def _plain_reply() -> re.Pattern[str]:
    """Compiled when first used, since most tables have no replies."""
    # No word starts with x, which may be a blank, and no line is of single letters, which may be labels.
    word = r"[A-WYZa-wyz][a-z']{0,12}+[.,:!]?+"
    words = rf"(?:I[ ][a-wyz]|[A-WYZ])[a-z]{{2}}[a-z']{{0,10}}+[,:!]?+(?:[ ]{word})*+"
    other_line = rf"(?!Final [Aa]nswer)(?:{words}|```)?+"  # that mark changes which part of a reply counts
    rows = [gap.join(["[1-9]"] * 9) for gap in (" ", "", ",", ", ")]
    grids = [r"\n".join([row] * 9) for row in rows]
    band = r"\n".join([r" \| ".join(["[1-9] [1-9] [1-9]"] * 3)] * 3)
    grids.append(r"\n(?:-{5,7}\+-{5,7}\+-{5,7}|-{17,21})\n".join([band] * 3))
    return re.compile(rf"(?:{other_line}\n)*+({'|'.join(grids)})(?:\n{other_line})*+")


def plain_grid(reply: str) -> Puzzle | None:
    """The grid of a reply that is nine full rows in one of the commonest layouts, perhaps among lines of words."""
    found = _plain_reply().fullmatch(reply)
    return Puzzle(found[1].encode().translate(BLOCK_TO_VALUES, NOT_DIGITS)) if found else None


def endings_of(text: str) -> Iterator[str]:
    """Last parts of a long text, each from a sentence on. A sentence ends any grid, so each can be read alone."""
    for size in ENDINGS:
        ending = text[_sentence_before(text, max(0, len(text) - size)) :]
        is_inside_list = "]" in ending.partition("[")[0]
        if SHORTEST_TEXT * len(ending) < len(text) and not is_inside_list:
            yield ending


def _sentence_before(text: str, place: int) -> int:
    """Where the last line before this place starts that is a sentence, or else 0."""
    end = text.rfind("\n", 0, place)
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        line = text[start:end]
        has_markup = "<" in line or "\\" in line  # without which it might be a row
        if is_sentence(line) and WORD.match(line.lstrip()) and not has_markup:
            return start
        end = start - 1
    return 0
