"""`solve --candidates`."""

import csv
import re
from collections import Counter
from random import Random

import pytest

import sudoku as library
from sudoku.api.arguments import puzzle_of
from sudoku.pencilled import Pencilled
from sudoku.puzzle import from_masks
from sudoku.questions.scope import SOLVE
from sudoku.report import Drawing
from sudoku.variants.formats.text import read_rules
from sudoku.writing.pencilled import PROPER, UNDECIDED, draw_pencilled
from tests import reference
from tests.cli.terminal import screen
from tests.command import objects, on_terminal, sudoku
from tests.samples import EMPTY, MULTIPLE, PUZZLE, SOLUTION, UNSOLVABLE

COUNTS = Counter(item for solution in reference.solutions(MULTIPLE, 100) for item in enumerate(map(int, solution)))
CANDIDATES = "".join(str(digit) if COUNTS[cell, digit] else "." for cell in range(81) for digit in range(1, 10))
MAKE_PROPER = [(f"r{cell // 9 + 1}c{cell % 9 + 1}", digit) for (cell, digit), n in sorted(COUNTS.items()) if n == 1]
RULES = "@cage 3 r1c1 r1c2 @diagonal"
LOOSE = f"{EMPTY} {RULES}"


def test_a_line_has_nine_characters_a_cell():
    done = sudoku("solve", "--candidates", MULTIPLE)
    assert (done.stdout, done.returncode) == (CANDIDATES + "\n", 3)


def test_json_has_the_counts_and_the_candidates_that_make_it_proper():
    (record,) = objects("solve", "--candidates", "--limit", 5, MULTIPLE)
    assert (record["status"], record["candidates"], record["undecided"]) == ("multiple", CANDIDATES, [])
    assert [(one["cell"], one["digit"]) for one in record["makes_proper"]] == MAKE_PROPER != []
    counts = [count for row in record["counts"] for cell in row for count in cell]
    assert counts == [min(COUNTS[cell, digit], 5) for cell in range(81) for digit in range(1, 10)]


def test_a_count_has_a_plus_only_if_it_is_over_the_limit():
    limit = sorted(set(COUNTS.values()))[2]
    (row,) = csv.DictReader(sudoku("solve", "--candidates", "--limit", limit, "-f", "csv", MULTIPLE).stdout.split("\n"))
    expected = [f"{d}:{limit}+" if n > limit else f"{d}:{n}" for (_, d), n in sorted(COUNTS.items()) if n < 15]
    assert re.findall(r"\d:\d+\+?", row["counts"]) == expected


def test_a_terminal_marks_those_that_make_it_proper_with_or_without_colour():
    shown = on_terminal("solve", "--candidates", MULTIPLE, env={"TERM": "xterm", "NO_COLOR": ""})
    assert re.findall(rf"\[{PROPER}m(\d)", shown) == [str(digit) for _, digit in MAKE_PROPER]
    listed = re.findall(r"(r\dc\d)=(\d+)", "\n".join(screen("solve", "--candidates", MULTIPLE)))
    assert [(cell, int(digit)) for cell, digits in listed for digit in digits] == MAKE_PROPER


def test_a_wide_grid_fits_a_narrow_terminal_and_reads_back_with_its_rules():
    lines = screen("solve", "--candidates", LOOSE)
    assert max(map(len, lines)) <= 80
    puzzle = puzzle_of("\n".join(lines), SOLVE)
    assert puzzle.rules == read_rules(RULES)
    assert puzzle.masks[:3] == [0b11, 0b11, 0b111_111_100]


@pytest.mark.parametrize("name", ["out.txt", "out.csv", "out.json", "out.xlsx", "out.parquet"])
def test_a_file_holds_the_candidates_with_their_rules(name, tmp_path):
    if name.endswith("parquet"):
        pytest.importorskip("pyarrow")
    assert sudoku("solve", "--candidates", "--limit", 2, LOOSE, "-o", tmp_path / name).returncode == 3
    column = {} if name.endswith("txt") else {"puzzle_column": "candidates"}
    puzzle = puzzle_of(library.read(tmp_path / name, **column), SOLVE)
    assert (puzzle.rules, puzzle.masks[:3]) == (read_rules(RULES), [0b11, 0b11, 0b111_111_100])


def test_a_link_has_them_as_rules():
    link = sudoku("solve", "--candidates", "-f", "link", MULTIPLE).stdout.strip()
    marked = {(cell, d) for rule in puzzle_of(link, SOLVE).rules for cell in rule.cells for d in rule.numbers}
    assert marked == {(cell, digit) for cell, digit in COUNTS if MULTIPLE[cell] == "."}


def test_a_picture_has_each_candidate(tmp_path):
    sudoku("solve", "--candidates", MULTIPLE, "-o", tmp_path / "out.svg")
    assert len(re.findall(r">\d</text>", (tmp_path / "out.svg").read_text(encoding="utf-8"))) == len(COUNTS)


def test_an_undecided_candidate_is_marked_and_never_absent():
    (record,) = objects("solve", "--candidates", "--max-guesses", 100, "--limit", 1, EMPTY)
    assert (record["status"], record["candidates"]) == ("undecided", "123456789" * 81)
    counts = [count for row in record["counts"] for cell in row for count in cell]
    assert (set(counts), counts.count(None)) == ({1, None}, len(record["undecided"]))
    shown = on_terminal("solve", "--candidates", "--max-guesses", 100, EMPTY, env={"TERM": "xterm", "NO_COLOR": ""})
    assert len(re.findall(rf"\[{UNDECIDED}m\d", shown)) == len(record["undecided"])
    done = sudoku("solve", "--candidates", "--max-guesses", 100, EMPTY)
    assert (done.returncode, done.stdout.split("\n")[1][:13]) == (2, "# undecided: ")


def test_a_puzzle_with_one_solution_or_none_has_its_usual_status():
    (proper,) = objects("solve", "--candidates", PUZZLE)
    assert (proper["status"], proper["candidates"].replace(".", ""), proper["makes_proper"]) == ("unique", SOLUTION, [])
    done = sudoku("solve", "--candidates", UNSOLVABLE)
    assert (done.stdout, done.returncode) == ("unsolvable\n", 1)


def test_it_does_not_go_with_all():
    assert "--all and --candidates contradict" in sudoku("solve", "--candidates", "--all", PUZZLE).stderr


def drawn(masks, rules, width):
    pencilled = Pencilled(masks, [mask & 1 for mask in masks], [mask & 6 for mask in masks], ["r1c1 1:2 3:10+"] * 81)
    return draw_pencilled(Drawing(bytes(81), bytes(81), rules=rules), pencilled, False, width)


@pytest.mark.parametrize("width", [0, 20])
def test_any_candidates_read_back_as_they_were_drawn(width):
    random = Random(width)
    for trial in range(60):
        share, most = random.choice((0.06, 0.3, 1)), random.choice((2, 3, 9))
        masks = [1 << int(digit) - 1 for digit in SOLUTION]
        for cell in random.sample(range(81), int(81 * share)):
            masks[cell] |= sum(1 << digit for digit in random.sample(range(9), random.randrange(most + 1)))
        rules = read_rules(RULES) if trial % 2 else ()
        puzzle = puzzle_of(drawn(masks, rules, width), SOLVE)
        assert (puzzle.starting_masks, puzzle.rules) == (from_masks(masks).starting_masks, rules)


@pytest.mark.parametrize("kept", [slice(13), slice(36)])
def test_keypads_that_are_cut_short_are_refused(kept):
    with pytest.raises(library.PuzzleError, match="missing from this grid"):
        puzzle_of("\n".join(drawn([511] * 81, (), 20).split("\n")[kept]), SOLVE)
