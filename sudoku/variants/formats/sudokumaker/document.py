"""A whole Sudoku Maker document."""

import re
from collections.abc import Mapping

from sudoku.grid import PuzzleError
from sudoku.variants.formats.blurbs import with_blurb
from sudoku.variants.formats.pieces import quoted, wrong_size
from sudoku.variants.formats.sudokumaker.constraints import has_fog, rules_of
from sudoku.variants.formats.sudokumaker.fields import expect_keys, is_on
from sudoku.variants.formats.values import Item, digit_of, items_of, list_of
from sudoku.variants.kinds import combined
from sudoku.variants.rule import DRAWINGS, ForeignPuzzle

VERSIONS = re.compile(r"1\.[1-4](?:\.\d+)?|1\.5(?:\.0)?")
SHAPE_KEYS = ("type", "size", "width", "height", "minDigit", "maxDigit")
NOT_RULES = ("export", "id", "creationTimestamp", "messages")
PUZZLE_KEYS = ("name", "author", "comment", "cells", "constraints", *SHAPE_KEYS, *NOT_RULES)
SETTERS_NOTES = ("candidates", "cornerPencilMarks", "colors")


def is_sudokumaker(document: object) -> bool:
    """Whether parsed JSON has a `formatVersion`, and a puzzle with `constraints`."""
    match document:
        case {"formatVersion": _, "puzzle": {"constraints": _}} | {"formatVersion": _, "sudoku": {"constraints": _}}:
            return True
    return False


def read_sudokumaker(document: Item) -> ForeignPuzzle:
    """The puzzle in JSON that `is_sudokumaker` has passed."""
    version = document["formatVersion"]
    if not isinstance(version, str) or not VERSIONS.fullmatch(version):
        raise PuzzleError(f"Sudoku Maker's formatVersion {quoted(version)} is not supported, but 1.1 to 1.5.0 are")
    key = "puzzle" if isinstance(document.get("puzzle"), Mapping) else "sudoku"
    expect_keys(document, "formatVersion", key)
    (puzzle,) = items_of([document[key]])
    check_shape(puzzle)
    expect_keys(puzzle, *PUZZLE_KEYS)
    constraints = items_of(puzzle.get("constraints"))
    rules, has_givens = rules_of(constraints)
    cells = cells_of(puzzle)
    if shows_colours(puzzle) and any(cell.get("colors") for cell in cells):
        rules.append(DRAWINGS)
    # A digit that is not a given is usually part of the setter's solution, so it is no player's entry either.
    givens = bytes(digit_of(cell["value"]) if is_on(cell, "given") and "value" in cell else 0 for cell in cells)
    read = ForeignPuzzle(givens if has_givens else bytes(81), combined(rules))
    texts = puzzle.get("name"), puzzle.get("author"), puzzle.get("comment")
    has_solution = 0 in givens and all("value" in cell for cell in cells)
    return with_blurb(read, *texts, had_fog=has_fog(constraints), had_solution=has_solution)


def check_shape(puzzle: Item) -> None:
    size = puzzle.get("size", 9)
    width, height = puzzle.get("width", size), puzzle.get("height", size)
    if (width, height) != (9, 9):
        raise wrong_size(f"{width}x{height}")
    lowest, highest = puzzle.get("minDigit", 1), puzzle.get("maxDigit", 9)
    if (lowest, highest) != (1, 9):
        raise wrong_size(f"9x9 with the digits {lowest} to {highest}")
    if puzzle.get("type", "sudoku") != "sudoku":
        raise PuzzleError(
            f"Sudoku Maker's puzzles of the type {quoted(puzzle['type'])} are not supported, "
            "since digits may repeat in their rows and columns"
        )


def shows_colours(puzzle: Item) -> bool:
    """The colours of cells are the setter's own notes, unless players are to see them."""
    match puzzle:
        case {"export": {"sudokuPad": {"showColorMarks": True}}}:
            return True
    return False


def cells_of(puzzle: Item) -> list[Item]:
    cells = items_of([{} if cell is None else cell for cell in list_of(puzzle.get("cells"))])
    if len(cells) != 81:
        raise PuzzleError(f"expected 81 cells in this Sudoku Maker puzzle, found {len(cells)}")
    for cell in cells:
        expect_keys(cell, "given", "value", *SETTERS_NOTES)
    return cells
