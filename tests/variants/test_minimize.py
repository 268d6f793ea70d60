"""`minimize` on variants, and with a seed."""

import csv
import io

import pytest

import sudoku
from sudoku.engine.making import minimize_variant
from sudoku.grid import CELL_NAMES
from sudoku.variants.groupings import SIDE_PAIRS
from tests import command
from tests.samples import EMPTY, PUZZLE, ROOT, SOLUTION

DIGITS = list(map(int, SOLUTION))
KILLER, JIGSAW, DIAGONAL = (
    sudoku.read(ROOT / "puzzles" / f"{name}.txt")[0] for name in ("killer", "jigsaw", "diagonal")
)
SINGLE_CELLS = ("odd", "even", "maximum")


def marks(name, fits):
    pairs = [(one, other) for one, other in SIDE_PAIRS if fits(*sorted((DIGITS[one], DIGITS[other])))]
    return "".join(f" @{name} {CELL_NAMES[one]} {CELL_NAMES[other]}" for one, other in pairs)


def cells_with(digits):
    return " ".join(name for name, digit in zip(CELL_NAMES, DIGITS, strict=True) if digit in digits)


WHITE, BLACK = marks("difference", lambda a, b: b == a + 1), marks("ratio", lambda a, b: b == 2 * a)
VARIANTS = {
    "jigsaw": JIGSAW,
    "killer": KILLER,
    "dots": PUZZLE + WHITE + BLACK,
    "strict dots": PUZZLE + WHITE + BLACK + " @strict-kropki",
    "black dots that lift strict white dots": PUZZLE + WHITE + BLACK + " @strict-white-dots",
    "strict XV": PUZZLE + marks("x", lambda a, b: a + b == 10) + marks("v", lambda a, b: a + b == 5) + " @strict-xv",
    "maximums side by side": f"{PUZZLE} @maximum {cells_with((7, 8, 9))}",
    "many single cells": f"{PUZZLE} @odd {cells_with((1, 3, 5))} @even {cells_with((2, 4))} @drawings",
}


def with_one_less(text):
    """Each puzzle that lacks one given or one clue."""
    grid, *rules = text.split(" @")
    for cell in range(81):
        if grid[cell] != ".":
            yield f"{grid[:cell]}.{text[cell + 1 :]}"
    for place, rule in enumerate(rules):
        kind, *words = rule.split()
        if kind in SINGLE_CELLS and len(words) > 1:
            for word in words:
                yield " @".join([grid, *rules[:place], rule.replace(f" {word}", ""), *rules[place + 1 :]])
        elif words and kind != "regions":
            yield " @".join([grid, *rules[:place], *rules[place + 1 :]])


def only_solution(text):
    result = sudoku.solve_many([text.replace(" @drawings", "")])[0]
    return result.solution_cells if result.status == "unique" else None


@pytest.mark.parametrize("seed", [None, 1, 2])
@pytest.mark.parametrize("name", VARIANTS)
def test_the_result_has_the_same_solution_and_nothing_to_spare(name, seed):
    puzzle = VARIANTS[name]
    solution, minimal = only_solution(puzzle), sudoku.minimize(puzzle, seed)
    assert only_solution(minimal) == solution is not None
    assert solution not in map(only_solution, with_one_less(minimal))
    for rule in puzzle.split(" @")[1:]:
        if " " not in rule or rule.startswith("regions"):
            assert f"@{rule}" in minimal


def test_a_variant_that_needs_no_clue_becomes_a_classic_puzzle():
    puzzle = f"{sudoku.to_string(sudoku.minimize(PUZZLE))} @cage 45 r1"
    (record,) = command.objects("minimize", puzzle)
    assert (record["puzzle"], record["spare"]) == (puzzle[:81], 1)
    assert record["message"] == "0 spare givens and 1 spare clue removed"


def test_every_format_has_the_new_puzzle_and_none_for_an_improper_one():
    lines, minimal = f"{KILLER}\n{EMPTY} @diagonal\n", sudoku.minimize(KILLER, 5)

    def written(form):
        return command.sudoku("minimize", "--seed", "5", "-f", form, stdin=lines).stdout

    assert minimal != KILLER
    assert written("line").splitlines() == [minimal, "multiple"]
    assert [row["puzzle"] for row in csv.DictReader(io.StringIO(written("csv")))] == [minimal, ""]
    link, status = written("link").splitlines()
    assert (sudoku.read(link.encode())[0], status) == (minimal, "multiple")


def test_kept_columns_get_the_new_variant_and_lose_no_words():
    link, minimal = command.sudoku("solve", KILLER, "-f", "link").stdout.strip(), sudoku.minimize(KILLER)
    table = f"id,puzzle,prompt\n1,{KILLER},Solve {KILLER}\n2,{link},none\n"
    rows = list(csv.DictReader(io.StringIO(command.sudoku("minimize", "--keep", stdin=table).stdout)))
    assert [(row["puzzle"], row["prompt"]) for row in rows] == [(minimal, f"Solve {minimal}"), (minimal, "none")]
    assert f"first {minimal}" in command.sudoku("minimize", "--keep", stdin=f"first {KILLER}\n").stdout


def test_the_library_gives_text_where_an_array_could_not_hold_the_rules():
    minimal, classic = sudoku.minimize(DIAGONAL), sudoku.to_string(sudoku.minimize(PUZZLE))
    assert sudoku.minimize(DIAGONAL[:81], rules="diagonal") == minimal
    assert sudoku.minimize([PUZZLE, DIAGONAL, "@diagonal"], errors="coerce") == [classic, minimal, None]
    assert sudoku.minimize([PUZZLE], rules="classic").shape == (1, 9, 9)


def test_what_a_search_cannot_settle_stays_and_is_told_of(monkeypatch):
    whole = sudoku.minimize(KILLER)
    (record,) = command.objects("minimize", KILLER, "--max-guesses", "5")
    assert "more may be spare, but the search stopped" in record["message"]
    monkeypatch.setattr(minimize_variant, "DEFAULT_WORK", 500_000)
    for stopped in (record["puzzle"], sudoku.minimize(KILLER)):
        assert stopped != whole
        assert only_solution(stopped) == only_solution(KILLER)


def test_a_seed_spreads_the_givens_evenly_and_depends_on_no_other_puzzle():
    grids = sudoku.solve_many(sudoku.generate(200, seed=1)).solutions
    in_order, at_random = (sudoku.minimize(grids, seed) for seed in (None, 1))
    assert (in_order[:, 0] > 0).sum() * 3 < (in_order[:, 8] > 0).sum()
    assert 0.85 < (at_random[:, 0] > 0).sum() / (at_random[:, 8] > 0).sum() < 1.15
    assert (sudoku.solve_many(at_random).statuses == "unique").all()
    assert (sudoku.minimize(at_random) == at_random).all()
    assert (sudoku.minimize(grids, 2) != at_random).any()
    lines = command.sudoku("minimize", "--seed", "1", stdin="\n".join(sudoku.to_strings(grids[50:]))).stdout
    assert lines.split() == sudoku.to_strings(at_random[50:])


@pytest.mark.parametrize("form", ["line", "grid", "json"])
def test_a_lone_improper_puzzle_replaces_no_file_and_is_explained(form, tmp_path):
    (path := tmp_path / "keep.txt").write_text("good")
    done = command.sudoku("minimize", "@odd r1c1", "-o", path, "-f", form)
    assert (done.returncode, path.read_text(), list(tmp_path.iterdir())) == (3, "good", [path])
    assert "more than one solution" in done.stderr
    assert "removed" not in done.stderr


def test_what_one_puzzle_loses_is_named():
    text = f"{sudoku.minimize(f'{PUZZLE} @cage r1c1')[:81]} @cage r1c1 r1c2"
    assert "removed: the cage at r1c1\n" in command.sudoku("minimize", text).stderr
    assert "removed:" not in command.sudoku("minimize", text, text).stderr
