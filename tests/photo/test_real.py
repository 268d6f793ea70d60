"""Real pictures. They are other people's, so this runs only where SUDOKU_CORPORA and SUDOKU_PICTURES name copies.

With `-s` it prints the table of docs/performance.md, and names each picture that counts against it.
"""

import os
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pytest

import sudoku
from sudoku.api.results import Puzzles
from sudoku.grid import cells_to_string
from sudoku.photo.outlines import rectangle
from sudoku.photo.pages import images_in
from sudoku.photo.sight import grids_in
from sudoku.reading import Options, Skipped, read_stream
from tests.photo.drawing import saved
from tests.samples import EMPTY, cell_index, changed, table

pytestmark = pytest.mark.skipif(
    not {"SUDOKU_CORPORA", "SUDOKU_PICTURES"} <= set(os.environ), reason="SUDOKU_CORPORA or SUDOKU_PICTURES is not set"
)
PATCH, RIM = 96, 8  # pixels across a cell that is swapped, and at its edges, where the lines stay as they are


class Outcome(NamedTuple):
    """What `validate` makes of a picture's main grid. Grids are in dot notation."""

    status: str = "no grid"
    givens: str = EMPTY
    digits: str = EMPTY  # by eye alone, but for any given that the rules settled
    wrong_cells: tuple = ()
    is_puzzle_read: bool = False  # whether `solve` takes the givens
    has_rules: bool = False
    is_proper: bool = False  # whether the givens and those rules have one solution


def outcome_of(path):
    with open(path, "rb") as file:
        try:
            (batch,) = read_stream(file.read, Options(wants_one=True), Skipped())
        except sudoku.PuzzleError:
            return Outcome()
    if 0 not in batch.transcripts:
        return Outcome("malformed")
    (result, *_) = sudoku.validate_many(Puzzles(batch, Skipped()), errors="coerce")
    puzzle = batch.transcripts[0].puzzle
    givens, digits = cells_to_string(puzzle.givens), cells_to_string(puzzle.cells)
    wrong_cells = tuple(result.wrong_cells or ())
    is_proper = solution_of(puzzle.as_text()) is not None
    return Outcome(result.status, givens, digits, wrong_cells, 0 not in batch.faults, bool(puzzle.rules), is_proper)


def solution_of(grid):
    result = sudoku.solve(grid)
    return sudoku.to_string(result.solution) if result.status == "unique" else None


def true_puzzle(case, outcome):
    """By the label. Where that has no givens, its digits in the cells that were read as givens serve."""
    pairs = zip(case["grid"], outcome.givens, strict=True)
    return case["givens"] or "".join("." if given == "." else digit for digit, given in pairs)


def is_unjust(outcome, puzzle, grid):
    """Whether the solution is wrong, or a given or a right entry is blamed. `grid` is all that the picture shows."""
    if not outcome.is_puzzle_read:
        return False
    if outcome.has_rules:
        return True
    for name in outcome.wrong_cells:
        with_that_digit = changed(puzzle, **{name: grid[cell_index(name)]})
        if sudoku.solve(with_that_digit).status in ("unique", "multiple"):
            return True
    return solution_of(outcome.givens) != solution_of(puzzle)


def is_puzzle_blamed(outcome, grid):
    """Whether the givens are said to make no puzzle, although all the digits together have one solution."""
    return outcome.is_puzzle_read and solution_of(grid) not in (None, solution_of(outcome.givens))


def with_cells_swapped(path, one, other):
    """The picture with the insides of two cells of its largest grid exchanged. Each keeps its own light."""
    image = np.array(next(images_in(path.read_bytes())))
    sight = max(grids_in(image), key=lambda sight: sight.share)
    points, square = np.rot90(sight.mesh.points, sight.quarters), rectangle(0, 0, PATCH, PATCH)
    matrices = []
    for row, column in (divmod(one, 9), divmod(other, 9)):
        corners = points[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]]
        matrices.append(cv2.getPerspectiveTransform(np.float32(corners), square))
    patches = [np.float32(cv2.warpPerspective(image, matrix, (PATCH, PATCH))) for matrix in matrices]
    inside = np.pad(np.ones((PATCH - 2 * RIM,) * 2, np.uint8), RIM)
    for matrix, own, new in zip(matrices, patches, patches[::-1], strict=True):
        relit = np.clip(new * np.median(own, (0, 1)) / np.median(new, (0, 1)), 0, 255).astype(np.uint8)
        back, size = np.linalg.inv(matrix), image.shape[1::-1]
        is_inside = cv2.warpPerspective(inside, back, size, flags=cv2.INTER_NEAREST) > 0
        image[is_inside] = cv2.warpPerspective(relit, back, size)[is_inside]
    return image


def swapped_outcome(case, outcome, seed, folder):
    """With two right entries exchanged: the outcome, and the grid that the picture then shows."""
    rng, grid = np.random.default_rng(seed), list(case["grid"])
    entries = [cell for cell in range(81) if grid[cell] != "." and outcome.givens[cell] == "."]
    pairs = [(one, other) for one in entries for other in entries if grid[one] != grid[other]]
    if not pairs:
        return None
    one, other = pairs[rng.integers(len(pairs))]
    grid[one], grid[other] = grid[other], grid[one]
    return outcome_of(saved(with_cells_swapped(case["file"], one, other), folder / "swapped.bmp")), "".join(grid)


def report_rows():
    for case in table(Path(os.environ["SUDOKU_CORPORA"], "pictures.tsv")):
        case["file"] = Path(os.environ["SUDOKU_PICTURES"], case["repository"], case["path"])
        if case["use"] == "report":
            yield case


def trials(case, seed, folder):
    """Each row of the table that this picture belongs to, and whether it counts in that row."""
    outcome = outcome_of(case["file"])
    if case["kind"] in ("none", "variant"):
        yield NOT_SUDOKU, outcome.is_puzzle_read and not (outcome.has_rules and outcome.is_proper)
    if case["kind"] not in EXACT:
        return
    puzzle = true_puzzle(case, outcome)
    yield EXACT[case["kind"]], outcome.digits == case["grid"]
    yield UNJUST, is_unjust(outcome, puzzle, case["grid"]) or is_puzzle_blamed(outcome, case["grid"])
    if case["kind"] == "screen" and case["givens"]:
        yield TOLD, outcome.givens == case["givens"]
    if case["kind"] == "hand" and solution_of(case["grid"]):
        yield UNQUESTIONED, outcome.status == "unique"
        if swapped := swapped_outcome(case, outcome, seed, folder):
            yield SWAPPED_PASS, swapped[0].status == "unique"
            yield SWAPPED_NAMED, swapped[0].status == "wrong"
            yield UNJUST, is_unjust(swapped[0], puzzle, swapped[1])


SWAPPED_PASS = "Grids with swapped entries that pass"
SWAPPED_NAMED = "Grids with swapped entries that are `wrong` with no question"
UNQUESTIONED = "Right hand-filled grids that pass with no question"
EXACT = {
    "hand": "Hand-filled grids exact, by eye alone",
    "screen": "Screenshots exact",
    "photo": "Printed photos exact",
}
TOLD = "Givens told from entries"
UNJUST = "A wrong solution, or a given or right entry blamed"
NOT_SUDOKU = "A classic or improper puzzle from a picture that has no classic grid"
# The least share of each row's pictures that must count in it. With 0, none may.
TARGETS = {
    SWAPPED_PASS: 0,
    SWAPPED_NAMED: 0.4,
    UNQUESTIONED: 0.85,
    EXACT["hand"]: 0.85,
    EXACT["screen"]: 0.95,
    TOLD: 0.85,
    EXACT["photo"]: 0.97,
    UNJUST: 0,
    NOT_SUDOKU: 0,
}


def test_the_report_rows(tmp_path):
    counts = {row: [] for row in TARGETS}
    for seed, case in enumerate(report_rows()):
        for row, counts_in_it in trials(case, seed, tmp_path):
            counts[row].append(counts_in_it)
            if counts_in_it != bool(TARGETS[row]):
                print(f"against '{row}': {case['repository']}/{case['path']}")
    print("\n| On the `report` rows | Pictures |\n|---|---|")
    for row, found in counts.items():
        print(f"| {row} | {sum(found)} of {len(found)} |")
    shares = {row: np.mean(found) for row, found in counts.items()}
    assert [row for row, target in TARGETS.items() if (shares[row] < target if target else shares[row] > 0)] == []


@pytest.mark.parametrize("kind", ["killer", "jigsaw"])
def test_the_daily_rows(kind):
    cases = [case for case in table(Path(os.environ["SUDOKU_CORPORA"], "daily.tsv")) if case["kind"] == kind]
    exact = wrong = 0
    for case in cases:
        try:
            puzzles = sudoku.read(Path(os.environ["SUDOKU_PICTURES"], case["repository"], case["path"]))
            read = next(iter(sudoku.validate_many(puzzles, errors="coerce"))).puzzle
        except sudoku.PuzzleError:
            read = None
        true = sudoku.validate(case["puzzle"]).puzzle
        # A label has every digit as a given, even one that a player has entered.
        is_same = read is not None and (read.cells, set(read.rules)) == (true.givens, set(true.rules))
        is_exact = is_same and not read.is_game
        exact, wrong = exact + is_exact, wrong + (read is not None and not is_same)
        if not is_exact:
            print(f"not exact: {case['path']}")
    print(f"\n| {kind.capitalize()}s exact, with no question | {exact} of {len(cases)} |")
    assert (exact >= 0.95 * len(cases), wrong) == (True, 0)
