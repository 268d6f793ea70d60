"""What must hold for every input, tried on seeded puzzles in every layout."""

import json
import random

import pandas as pd
import pytest

import sudoku
from sudoku.batch import Fault
from sudoku.puzzle import Puzzle
from sudoku.questions.validate import validate
from sudoku.reading import InputFormat, Options, Skipped, read_text
from sudoku.reading.scanning import scanner
from tests.command import objects
from tests.reading.helpers import batches, lines, nested, pairs, puzzles, records, shown
from tests.reading.layouts import BINARY_DATA_SETS, DATA_SETS, LISTS, PASTED, listed, sheet, written
from tests.reading.test_layouts import ONE_PUZZLE, SEVERAL
from tests.samples import CASES, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed, shuffled

TABLES = DATA_SETS | BINARY_DATA_SETS
EDGES = [range(9), range(72, 81), range(0, 81, 9), range(8, 81, 9)]
NOISE = [*"0123456789.-_*x? ,;:|\t\n\r\"'[]{}()#/\\=+eE·…é\0\x1b", "null", "puzzle", "solution", "[Puzzle]", "[State]"]


def solved_pair(rng):
    seed = rng.random()
    return [shuffled(grid, random.Random(seed)) for grid in rng.choice([(PUZZLE, SOLUTION), (OTHER, OTHER_SOLUTION)])]


def with_empty_edges(rng):
    empty = {cell for edge in rng.sample(EDGES, rng.randint(0, 4)) for cell in edge}
    return "".join("." if cell in empty else c for cell, c in enumerate(solved_pair(rng)[0]))


def spoiled(grid, rng):
    """The grid, or now and then nothing or a part of it."""
    return rng.choice([grid, grid, grid, None, grid[: rng.randrange(20, 81)]])


def as_read(grid):
    return grid if grid and len(grid) == 81 else "malformed"


def mutated(text, rng, changes):
    for _ in range(changes):
        start, noise = rng.randrange(len(text) + 1), rng.choice(["", *NOISE]) * rng.choice([1, 1, 1, 9])
        text = text[:start] + noise + text[start + rng.choice([0, 1, 20]) :]
    return text


@pytest.mark.parametrize("layout", TABLES)
def test_each_row_gets_one_record_with_its_answer(layout):
    rng = random.Random(layout)
    for size in (2, 3, 3, 5, 5, 9, 9, 40, 81):
        table = [[spoiled(grid, rng) for grid in solved_pair(rng)] for _ in range(size)]
        table[rng.randrange(size - 1)] = solved_pair(rng)
        table = [row if any(row) else [None, SOLUTION] for row in table]  # a wholly empty row is skipped
        text = TABLES[layout](table)
        found = pairs(text)
        assert [p for p, _ in found] == puzzles(text, answers=False) == [as_read(p) for p, _ in table], text
        assert [a for p, a in found if p != "malformed"] == [as_read(a) for p, a in table if as_read(p) == p], text


@pytest.mark.parametrize("layout", LISTS)
def test_each_item_gets_one_record(layout):
    rng = random.Random(layout)
    for size in (2, 3, 3, 5, 9, 9, 20, 81):
        grids = [spoiled(with_empty_edges(rng), rng) for _ in range(size)]
        grids[rng.randrange(size)] = PUZZLE
        assert puzzles(LISTS[layout](grids)) == [*map(as_read, grids)], LISTS[layout](grids)


@pytest.mark.parametrize("layout", PASTED)
def test_a_grid_is_read_cell_for_cell(layout):
    rng = random.Random(layout)
    for _ in range(40):
        grids = [with_empty_edges(rng) for _ in range(rng.choice([1, 1, 2, 9]))]
        text = rng.choice(["\n\n", "\nNext one\n"]).join(map(PASTED[layout], grids))
        assert puzzles(text) == grids, text


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_grid_in_a_padded_sheet_is_read_or_reported_but_never_shifted(delimiter):
    rng, outcomes = random.Random(1), set()
    for _ in range(600):
        grids = [with_empty_edges(rng) for _ in range(rng.choice([1, 1, 2]))]
        left, right, top, between, bottom = (rng.choice([0, 0, 1, 2]) for _ in range(5))
        if len(grids) > 1 and top + between + bottom < 2:
            top = bottom = 0  # one row of padding is taken to stand between the grids
        empty = [delimiter * (8 + left + right)]
        body = [
            lines(delimiter * left + row + delimiter * right for row in PASTED["sheet"](grid).split()).replace(
                ",", delimiter
            )
            for grid in grids
        ]
        text = "".join(row + "\n" for row in empty * top) + "".join(row + "\n" for row in empty * between).join(body)
        found = puzzles(text + "".join(row + "\n" for row in empty * bottom))
        assert len(found) == len(grids), text
        assert all(one in (grid, "malformed") for one, grid in zip(found, grids, strict=True)), text
        outcomes |= {one == "malformed" for one in found}
    assert outcomes == {True, False}


def test_a_grid_at_any_place_in_a_workbook_is_read_or_reported_but_never_shifted():
    rng, outcomes = random.Random(1), set()
    for _ in range(50):
        grid, top, left = with_empty_edges(rng), rng.choice([0, 0, 1, 5]), rng.choice([0, 0, 1, 30])
        cells = nested(grid, None)
        (found,) = puzzles(sheet(cells, top, left))
        assert found in (grid, "malformed")
        outcomes.add(found == grid)
        headed = [[None, *"ABCDEFGHI"], *([number, *row] for number, row in enumerate(cells, 1))]
        from_pandas = written(pd.DataFrame(cells).to_excel)
        assert puzzles(sheet(cells, top, left, "Output")) == puzzles(sheet(headed, top, left)) == [grid]
        assert puzzles(from_pandas) == [grid]
    assert outcomes == {True, False}


# Layouts of many records that the scanner takes, from their pairs.
SCANNED = {
    name: DATA_SETS[name] for name in DATA_SETS if name.endswith("json lines") or name.startswith(("csv", "tsv"))
}
SCANNED.pop("csv with notes")  # its rows start with #, and so are left to the parser
PROMPTS = ['"a\nb"', '"Solve:\r\n\r\n""x"", "', "plain", '"\n#\n"', ' "one, two"', '" a\n, ""b"', ""]
SCANNED |= {
    "cargo": DATA_SETS["json lines with nested cargo"],
    "lists in fields": DATA_SETS["lists in fields"],
    "nulls": lambda pairs: lines(json.dumps({"n": -1.5e-9, "t": 'é"', "x": nested(p, None)}) for p, _ in pairs),
    "quotes": lambda pairs: lines("note,quiz", [f'"a, ""b""",{p}\r' for p, _ in pairs]),
    "fields of several lines": lambda pairs: lines(
        "before,puzzle,solution,after",
        [f"{PROMPTS[n % 4]},{p},{s},{PROMPTS[4 if n == 99 else 5 + n % 2]}" for n, (p, s) in enumerate(pairs)],
    ),
    "rows in a field": lambda pairs: lines("id,quiz", [f'7,"{PASTED["nine rows"](p).strip()}"' for p, _ in pairs]),
    "cells": lambda pairs: lines(
        ",".join(f"c{i}" for i in range(81)), [",".join(p).replace(".", "") for p, _ in pairs]
    ),
    "rows": lambda pairs: lines(PASTED["nine rows"](p) for p, _ in pairs),
    "titled": lambda pairs: "".join(f"Grid {i:02}\n" + PASTED["boxed"](p) for i, (p, _) in enumerate(pairs)),
    "numbers": lambda pairs: lines(PASTED["81 numbers"](p) for p, _ in pairs),
    "lists": lambda pairs: lines(json.dumps(listed(p)) for p, _ in pairs),
}


def damaged_texts(rng, size):
    for write in (DATA_SETS | SCANNED).values():
        yield write([solved_pair(rng) for _ in range(size)])
    for line in ("{}", "17 {}  7.2 # a note", "{} {}", '<game data="{}"/>', "{},{}", "{}:1:{}"):
        yield lines(line.format(*solved_pair(rng)) for _ in range(size))


def outcome(text, **options):
    """All that reading gives, even if it ends in an error."""
    found, skipped = [], Skipped()
    try:
        for batch in batches(text, skipped=skipped, **options):
            found += [record if options.get("answers", True) else record._replace(answer=None) for record in batch]
    except sudoku.PuzzleError as error:
        return found, str(error)
    kept = [
        record._replace(fields={k: v for k, v in (record.fields or {}).items() if v is not None}) for record in found
    ]
    return kept, skipped.summary()


@pytest.mark.parametrize("options", [{}, {"answers": False}, {"keep": True}, {"format": InputFormat.LINES}])
def test_results_depend_on_the_bytes_alone(options):
    rng = random.Random(str(options))
    for text in damaged_texts(rng, 50):
        text = "".join(
            mutated(line, rng, rng.random() < 20 / (1 + text.count("\n"))) for line in text.splitlines(keepends=True)
        )
        slow = outcome(text, compiled=False, **options)
        assert outcome(text, **options) == slow
        assert outcome(text, chunk=rng.choice([3, 100, 5000]), **options) == slow


@pytest.mark.parametrize("layout", SCANNED)
def test_comments_and_bad_lines_leave_the_rest_on_the_fast_path(layout, monkeypatch):
    rng = random.Random(2)
    table = [solved_pair(rng) for _ in range(600)]
    text = SCANNED[layout](table).split("\n")
    middle = SCANNED[layout](table[:300]).count("\n")
    text[middle:middle] = ["# très dur", PUZZLE[:70], ""]
    runs, add_run = [], sudoku.batch.Batch.add_run_at
    monkeypatch.setattr(
        "sudoku.batch.Batch.add_run_at", lambda *args: runs.append(len(args[2]) // 81) or add_run(*args)
    )
    assert puzzles("\n".join(text)) == [p for p, _ in table[:300]] + ["malformed"] + [p for p, _ in table[300:]]
    assert sum(runs) >= 600 - scanner.WARM_UP - 10


def test_every_title_is_counted():
    rng = random.Random(4)
    for layout in PASTED.keys() - {"latex sudoku", "java comment", "yaml", "yaml of strings"}:
        parts = [rng.choice(["Hard ones", "# by me", "Puzzle 12", PASTED[layout](PUZZLE)]) for _ in range(12)]
        text, skipped = "\n\n".join([*parts, OTHER]), Skipped()
        titles = [n for n, line in enumerate(text.split("\n"), 1) if line in ("Hard ones", "# by me", "Puzzle 12")]
        assert len(records(text, skipped=skipped)) == 13 - len(titles)
        assert (skipped.count, skipped.first) == (len(titles), titles[:5])


@pytest.mark.parametrize("layout", TABLES)
def test_every_answer_is_checked(layout):
    rng = random.Random(layout)
    for _ in range(4):
        table, expected = [], []
        for kind in rng.sample(["right", "right", "right", "wrong", "missing", "unfinished", "copy"], 7):
            puzzle, solution = solved_pair(rng)
            swapped = solution.translate(str.maketrans("12", "21"))
            answers = {"right": solution, "wrong": swapped, "unfinished": solution[:50] + puzzle[50:], "copy": puzzle}
            table.append((puzzle, answers.get(kind)))
            expected.append("unique" if kind == "right" else "wrong")
        reports = [validate(batch) for batch in batches(TABLES[layout](table))]
        assert [status for report in reports for status in report.statuses()] == expected
        assert sum(report.figures["answers"] for report in reports) == 7


def test_the_library_and_the_commands_agree(tmp_path):
    wrong = changed(SOLUTION, r1c2=3)
    texts = [write(changed(PUZZLE, r1c2=n % 10)) for n, write in enumerate(PASTED.values())]
    texts += [write([(PUZZLE, answer)]) for write in DATA_SETS.values() for answer in (SOLUTION, wrong)]
    texts += [lines(PUZZLE, wrong), f"{PUZZLE} {wrong}"]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text)
    rows = objects("validate", *(tmp_path / f"{number}.txt" for number in range(len(texts))))
    results = [sudoku.validate(text) for text in texts]
    assert [(row["status"], row["message"]) for row in rows] == [(result.status, result.message) for result in results]
    assert {row["status"] for row in rows} >= {"unique", "wrong", "conflict"}


def test_any_text_gives_only_puzzles_and_malformed_records():
    rng = random.Random(1)
    paths = sorted(path for folder in ("layouts", "records", "marks") for path in (CASES / folder).iterdir())
    texts = [path.read_text(errors="replace") for path in paths if "utf16" not in path.name]
    texts += [*ONE_PUZZLE.values(), *(text for text, _ in SEVERAL.values()), *damaged_texts(rng, 3)]
    kinds = set()
    for _ in range(3000):
        text = mutated("\n".join(rng.sample(texts, rng.randint(1, 2))), rng, rng.randint(1, 6))
        try:
            found = [record for batch in read_text(text, Options(), Skipped()) for record in batch]
        except sudoku.PuzzleError as error:
            assert "column" in str(error) or "JSON" in str(error), text
            continue
        for grid in (grid for record in found for grid in record[1:3] if grid is not None):
            kinds.add((Fault if isinstance(grid, Fault) else type(grid), isinstance(grid, Puzzle) and grid.has_marks))
            assert not isinstance(grid, Fault) or (len(grid) < 500 and "81 cells, found 81" not in grid), text
            assert grid.isprintable() if isinstance(grid, Fault) else len(shown(grid)) in (81, 729), json.dumps(text)
    assert kinds == {(Puzzle, False), (Puzzle, True), (Fault, False)}
