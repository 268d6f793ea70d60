"""Writing a SudokuPad link, which holds f-puzzles JSON. A rule that it cannot hold exactly is refused by name."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from sudoku.grid import Cells
from sudoku.variants.formats.lzstring import compress
from sudoku.variants.formats.sudokupad.document import document_of
from sudoku.variants.rule import NO_BLURB, Blurb, Rule


def sudokupad_link(givens: Cells, rules: Sequence[Rule], blurb: Blurb = NO_BLURB, solution: Cells | None = None) -> str:
    document = document_of(givens, rules, blurb)
    if solution:
        document["solution"] = list(solution)
    payload = compress(json.dumps(document, separators=(",", ":")))
    # A server would collapse a bare `//`, and mail would turn a bare `+` into a space.
    return "https://sudokupad.app/fpuzzles" + quote(payload.rstrip("="), safe="")
