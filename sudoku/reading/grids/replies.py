"""The part of a model's reply that it gives as its answer, apart from the working that led there."""

import re

from sudoku.batch import Fault, Reading
from sudoku.reading.grids.values import LONGEST_GRID, grid_of, required_grid
from sudoku.reading.leftovers import BREAK

END_OF_THINKING = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
TAGGED = re.compile(r"<((?:final_)?(?:answer|solution))>((?:(?!<\1>).)*?)</\1>", re.IGNORECASE | re.DOTALL)
HASHES = re.compile(r"(?<!#)#{3,}\s(?=(?:\W{0,4}\d){9})")  # before a row of cells, and so no heading
DIGIT = re.compile(r"\d")


def grid_of_reply(value: object) -> Reading:
    """The grid of a value that should be an answer."""
    answer = _final_part(value)
    grid = required_grid(answer, "it")
    if isinstance(grid, Fault) and type(answer) is str and not DIGIT.search(answer):
        return Fault("it has no digits")
    return grid


def _final_part(value: object) -> object:
    """Of a text, or of each text among a chat's messages."""
    if isinstance(value, dict):
        return {key: _final_part(inner) for key, inner in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return list(map(_final_part, value))
    if not isinstance(value, str) or ("</" not in value and "###" not in value):
        return value
    said = END_OF_THINKING.split(value)[-1]
    if len(said) > LONGEST_GRID:
        return said
    marked = [text for _, text in TAGGED.findall(said) if grid_of(text)] or HASHES.split(said)[1:]
    return f"\n{BREAK}\n".join(marked) if marked else said
