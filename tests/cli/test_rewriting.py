"""`shuffle --keep` and `minimize --keep` change the cells where they stand, or refuse and name the column."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest

import sudoku
from sudoku.cli.app import run
from tests.reading.helpers import banded, nested, rows, triads
from tests.reading.test_links import short_link
from tests.samples import BOXED, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, cell_index, changed

FULLER = changed(PUZZLE, r1c2=7, r1c4=2)


def boxed(grid):
    return "\n".join(banded([" ".join(triads(row, "|")) for row in rows(grid)], "------+-------+------"))


def spaced(grid):
    return "\n".join(rows(grid, " "))


def labelled(grid):
    return "\n".join(["  1 2 3 4 5 6 7 8 9", *(f"{n} {row}" for n, row in enumerate(rows(grid, " "), 1))])


# Each makes a value from a puzzle and its solution.
SPELLINGS = {
    "a word in a sentence": lambda p, s: f"Solve {p.replace('.', '0')}. Use the digits 1, 2, 3, 4, 5, 6, 7, 8, 9.",
    "dots before a full stop": lambda p, s: f"Solve this: {p}.",
    "nine rows": lambda p, s: "Fill in this 9x9 grid.\n" + "\n".join(rows(p, " ")) + "\nAnswer in 81 digits.",
    "packed rows": lambda p, s: "Rules: 1-9 once.\n\n" + "\n".join(rows(p, "", "0")) + "\n\nGo!",
    "underscores": lambda p, s: "Puzzle:\n" + "\n".join(rows(p, " ", "_")),
    "boxed": lambda p, s: f"Here it is:\n```\n{boxed(p)}\n```\nThink first.",
    "labelled": lambda p, s: f"Solve this:\n{labelled(p)}",
    "named rows": lambda p, s: "\n".join(f"Row {n}: {row}" for n, row in enumerate(rows(p, " ", "0"), 1)),
    "a list in words": lambda p, s: f"Solve {nested(p)} and explain.",
    "a list with None": lambda p, s: f"board = {nested(p, None)}",
    "NumPy's floats": lambda p, s: str(sudoku.from_string(p).astype(float).tolist()),
    "two grids": lambda p, s: f"Q:\n{boxed(p)}\nA:\n{boxed(s)}\nDone.",
    "a word and rows": lambda p, s: f"The puzzle {p} has this solution:\n" + "\n".join(rows(s, ",")),
    "chat": lambda p, s: [{"role": "user", "content": f"Solve:\n{boxed(p)}"}, {"role": "assistant", "content": s}],
    "rows as strings": lambda p, s: rows(p),
    "steps": lambda p, s: [nested(p), nested(s)],
    "a key for each cell": lambda p, s: {f"c{i}": int(c) for i, c in enumerate(p.replace(".", "0"))},
    "a mask": lambda p, s: [int(cell != ".") for cell in p],
    "a mask as text": lambda p, s: "".join(str(int(cell == ".")) for cell in p),
    "a mask of booleans": lambda p, s: (sudoku.from_string(p) > 0).tolist(),
    "a chat template": lambda p, s: f"<|im_start|>user\n{spaced(p)}<|im_end|>\n<|im_start|>bot\n{spaced(s)}<|im_end|>",
    "tags": lambda p, s: f"[INST] <grid>{spaced(p)}</grid> [/INST] {spaced(s)}</s>",
    "words after the last row": lambda p, s: f"Puzzle:\n{spaced(p)} Solve it.",
    "a Markdown table": lambda p, s: "Solve:\n" + "\n".join(f"| {row} |" for row in rows(p, " | ", " ")),
    "LaTeX": lambda p, s: "\n".join(
        [r"\begin{array}{|c|c|c|c|c|c|c|c|c|}", *(rf"{r} \\ \hline" for r in rows(p, " & "))]
    ),
    "HTML": lambda p, s: "".join(f"<tr><td>{row}</td></tr>" for row in rows(p, "</td><td>", "0")),
    "escaped blanks": lambda p, s: "Solve:\n" + "\n".join(f"| {row} |" for row in rows(p, " | ", r"\_")),
    "a link": lambda p, s: f"https://sudokuexchange.com/play/?s={p.replace('.', '0')}&d=2",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def kept(name, *records, options=()):
    with open("in.jsonl", "w") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    seed = ["--seed", "1"] if name == "shuffle" else []
    code = run([name, "in.jsonl", "--keep", "--puzzle-column", "puzzle", "-q", "-o", "out.json", *seed, *options])
    with open("out.json") as file:
        return code, [json.loads(line)["input"] for line in file]


def moved(grid):
    """As the first record is, under the seed of these tests."""
    return sudoku.to_string(sudoku.shuffle(grid, seed=1))


def solution_of(puzzle):
    return sudoku.to_string(sudoku.solve(puzzle).solution)


@pytest.mark.parametrize("name", ["shuffle", "minimize"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_value_reads_as_if_it_had_been_written_for_the_new_puzzle(name, spelling):
    spell = SPELLINGS[spelling]
    pairs = [(FULLER, SOLUTION), (changed(OTHER, r1c1=4), OTHER_SOLUTION)] * 3
    _, found = kept(name, *({"puzzle": puzzle, "x": spell(puzzle, solution)} for puzzle, solution in pairs))
    assert found[0]["puzzle"] != FULLER
    assert [row["x"] for row in found] == [spell(row["puzzle"], solution_of(row["puzzle"])) for row in found]


def test_a_prompt_that_is_the_puzzle_keeps_its_words():
    spell = SPELLINGS["boxed"]
    found = kept("shuffle", {"puzzle": spell(PUZZLE, "")}, {"puzzle": spell(OTHER, "")})[1]
    assert found[0] == {"puzzle": spell(moved(PUZZLE), "")}


def test_a_short_link_becomes_the_long_link_of_the_new_puzzle():
    row, _ = kept("shuffle", *({"puzzle": short_link(puzzle) + "&d=2"} for puzzle in (PUZZLE, OTHER)))[1]
    assert row["puzzle"] == SPELLINGS["a link"](moved(PUZZLE), "")


def test_what_no_symmetry_changes_is_left_alone():
    records = [
        {"puzzle": puzzle, "puzzle_id": f"r{n}c{n}", "Rating": n, "clues": n, "meta": {"source": f"set {n}", "v": [1]}}
        | {"task": "Name cells as r1c1. Accuracy (1, 2) 5 runs", "example": boxed(BOXED)}
        for n, puzzle in enumerate((PUZZLE, OTHER), 1)
    ]
    found = kept("shuffle", *records)[1]
    assert [row | {"puzzle": ""} for row in found] == [record | {"puzzle": ""} for record in records]


def test_a_grid_far_down_a_column_that_was_empty_is_moved_too():
    last = kept("shuffle", *[{"puzzle": PUZZLE, "note": ""}] * 250, {"puzzle": PUZZLE, "note": boxed(SOLUTION)})[1][-1]
    assert last["note"] == boxed(solution_of(last["puzzle"]))


def test_a_malformed_row_stays_whole():
    bad = {"puzzle": PUZZLE[:70], "solution": SOLUTION}
    code, found = kept("shuffle", {"puzzle": PUZZLE, "solution": SOLUTION}, bad)
    assert (code, found[1]) == (2, bad)


def marks_of(array):
    return "".join(str(digit + 1) if array.flat[9 * cell + digit] else "." for cell in range(81) for digit in range(9))


def test_a_game_and_its_marks_move_with_the_puzzle():
    entry = changed("." * 81, r1c2=7)
    line = f":0000:x:1+7{PUZZLE[2:]}:214 316::"
    record = {"puzzle": line, "entries": entry, "pencil": marks_of(sudoku.candidates(PUZZLE))}
    (row,) = kept("shuffle", record)[1]
    assert (row["entries"], row["pencil"]) == (moved(entry), marks_of(sudoku.candidates(moved(PUZZLE))))
    _, _, _, grid, deleted, *_ = row["puzzle"].split(":")
    assert grid == "".join(p if e == "." else f"+{e}" for p, e in zip(moved(PUZZLE), moved(entry), strict=True))
    for triple, (cell, digit) in zip(deleted.split(), [("r1c4", 2), ("r1c6", 3)], strict=True):
        assert moved(changed("." * 81, **{cell: digit}))[cell_index(f"r{triple[1]}c{triple[2]}")] == triple[0]


def test_minimize_leaves_a_game_its_entries():
    (row,) = kept("minimize", {"puzzle": f":0000:x:{FULLER[:5]}+3{FULLER[6:]}:::"})[1]
    minimal = sudoku.to_string(sudoku.minimize(FULLER))
    assert row["puzzle"] == f":0000:x:{minimal[:5]}+3{minimal[6:]}:::"


GROUPS = ["".join(str(d + 1) for d in np.flatnonzero(cell)) for cell in sudoku.candidates(PUZZLE).reshape(81, 9)]


@pytest.mark.parametrize(
    "value",
    [
        "First r1c2=7, by elimination.",
        "Put 7 in r1c2",
        "r1c2",
        "Put 7 in row 1, column 2.",
        "row 1 col 2 -> 7",
        "(1,2)=7",
        "<think>r1c2 must be 7.</think>",
        "Cell (1,2) must be 7",
        "grid[0][1] = 7",
        "r1c23<>7",
        [{"row": 1, "col": 2, "value": 7}],
        '{"row": 1, "col": 2, "value": 7}',
        spaced(PUZZLE) + " 5",
        spaced(PUZZLE) + "\n" + rows(PUZZLE, " ")[0],
        {"r1c2": [3, 7]},
        f"Look at the first row, {rows(PUZZLE, ' ')[0]}, and then go on.",
        SOLUTION[:80],
        int(SOLUTION),
        "\n".join(rows(SOLUTION, " ")[:8]),
        " ".join(GROUPS),
        [list(map(int, group)) for group in GROUPS],
        np.eye(9)[sudoku.from_string(SOLUTION) - 1].tolist(),
        [cell / 100 for cell in range(81)],
        str([0.125] * 81),
        [[0, column, 5] for column in range(9)] * 2,
        f":0100:7:{PUZZLE}::712:",
        [[{"given": cell} for cell in row] for row in nested(PUZZLE)],
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_moved_is_refused_by_name_and_nothing_is_written(value, capsys):
    with pytest.raises(FileNotFoundError):
        kept("shuffle", {"puzzle": PUZZLE, "extra": value}, {"puzzle": OTHER, "extra": "R1C2 contains 9"})
    assert "a shuffle could make something in 'extra" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["shuffle", "minimize"])
@pytest.mark.parametrize(
    "value",
    [
        "\n".join(f"Row {n}: {row}" for n, row in enumerate(rows(FULLER, ", ", "blank"), 1)),
        "".join(f"<tr><td>{row}</td></tr>" for row in rows(FULLER, "</td><td>", "")),
        "\n".join(f"Column {n + 1}: {' '.join(FULLER[n::9])}" for n in range(9)),
    ],
    ids=["words for blanks", "empty cells", "by column"],
)
def test_the_old_puzzle_is_never_left_in_a_prompt(name, value, capsys):
    with pytest.raises(FileNotFoundError):
        kept(name, {"puzzle": FULLER, "prompt": value})
    assert "it holds the puzzle in a spelling that cannot be changed" in capsys.readouterr().err


def test_a_column_can_be_left_as_it_is(tmp_path, capsys):
    (tmp_path / "in.csv").write_text(f"puzzle,first,note\n{PUZZLE},{SOLUTION},r1c2=7\n")
    shuffle = ["shuffle", "in.csv", "--keep", "--seed", "1", "-o", "out.csv"]
    assert run([*shuffle, "--leave", "first"]) == 2
    assert "add: --leave note\n" in capsys.readouterr().err
    assert run([*shuffle, "--leave", "first", "--leave", "note"]) == 0
    assert (tmp_path / "out.csv").read_text() == f"puzzle,first,note\n{moved(PUZZLE)},{SOLUTION},r1c2=7\n"
    assert run([*shuffle, "--leave", "note,nope"]) == 2
    assert "no column 'nope'" in capsys.readouterr().err
    assert run([*shuffle, "--leave", "puzzle"]) == 2
    assert "holds the puzzles" in capsys.readouterr().err


def test_one_message_names_every_column_in_doubt_and_its_options_work(capsys):
    records = [
        {"puzzle": p, "row": n, "col": n, "a, b": n, "hint": f"{p}: R1C{n} contains 9", "meta": {"id": n, "digit": n}}
        for n, p in enumerate((PUZZLE, OTHER), 1)
    ]
    with pytest.raises(FileNotFoundError):
        kept("shuffle", *records)
    options = capsys.readouterr().err.rpartition("add: ")[2]
    assert options == "--leave row,col,meta.digit --leave 'a, b' --move hint\n"
    found = kept("shuffle", *records, options=shlex.split(options))[1]
    assert found[0] == records[0] | {"puzzle": moved(PUZZLE), "hint": f"{moved(PUZZLE)}: R1C1 contains 9"}


def test_a_value_that_differs_far_down_a_column_stops_the_run(capsys):
    records = [{"puzzle": puzzle, "prompt": f"Solve {puzzle}"} for puzzle in (PUZZLE, OTHER) * 150]
    with pytest.raises(FileNotFoundError):
        kept("shuffle", *records, {"puzzle": PUZZLE, "prompt": f"Solve {PUZZLE}, with 9 in the corner"})
    assert "'prompt' false on line 301" in capsys.readouterr().err


@pytest.mark.parametrize("options", [[], ["--move", "label"]])
@pytest.mark.parametrize("spell", [lambda digits: digits, lambda digits: "".join(map(str, digits))])
def test_labels_counted_from_0_are_never_moved_as_digits(spell, options, capsys):
    with pytest.raises(FileNotFoundError):
        kept("shuffle", {"puzzle": PUZZLE, "label": spell([int(digit) - 1 for digit in SOLUTION])}, options=options)
    assert "add 1 to each number" in capsys.readouterr().err


def test_labels_that_skip_the_givens_are_moved():
    def labels(puzzle):
        return [int(digit) if given == "." else -100 for given, digit in zip(puzzle, solution_of(puzzle), strict=True)]

    _, rows = kept("shuffle", *({"puzzle": puzzle, "labels": labels(puzzle)} for puzzle in (PUZZLE, OTHER)))
    assert [row["labels"] for row in rows] == [labels(row["puzzle"]) for row in rows]
    assert rows[0]["puzzle"] != PUZZLE


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--move", "tokens"], "no grid that can be moved"), (["--move", "tokens", "--leave", "tokens"], "by both")],
)
def test_a_move_that_would_move_nothing_is_refused(options, cause, capsys):
    with pytest.raises(FileNotFoundError):
        kept("shuffle", {"puzzle": PUZZLE, "tokens": list(range(500, 700))}, options=options)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("fields", [lambda n: {"next_move": {"index": n}}, lambda n: {"答案id": n}])
def test_a_name_that_only_ends_as_a_safe_one_is_in_doubt(fields):
    with pytest.raises(FileNotFoundError):
        kept("shuffle", {"puzzle": PUZZLE, **fields(3)}, {"puzzle": OTHER, **fields(4)})


def test_a_safe_name_does_not_cover_a_prompt():
    records = [
        {"puzzle": puzzle, "source": f"Solve {puzzle} Hint: r1c1={n}"} for n, puzzle in enumerate((PUZZLE, OTHER))
    ]
    with pytest.raises(FileNotFoundError):
        kept("shuffle", *records)


def test_a_damaged_grid_is_not_left_behind_in_a_moved_column(capsys):
    records = [{"puzzle": PUZZLE, "rejected": grid} for grid in (SOLUTION, SOLUTION[:80])]
    with pytest.raises(FileNotFoundError):
        kept("shuffle", *records, options=["--move", "rejected"])
    assert "on line 2, since it holds a damaged grid" in capsys.readouterr().err


def test_grids_that_do_not_fit_their_puzzles_move_only_if_they_are_named(capsys):
    records = [{"puzzle": PUZZLE, "like": OTHER_SOLUTION}, {"puzzle": OTHER, "like": SOLUTION}]
    with pytest.raises(FileNotFoundError):
        kept("shuffle", *records)
    assert "the grids in 'like' do not fit their puzzles" in capsys.readouterr().err
    assert kept("shuffle", *records, options=["--move", "like"])[1][0]["like"] == moved(OTHER_SOLUTION)


def test_the_cells_that_validate_named_move_too():
    pd.DataFrame({"puzzle": [PUZZLE], "answer": [changed(SOLUTION, r1c2=3)]}).to_csv("in.csv", index=False)
    assert run(["validate", "in.csv", "--keep", "-q", "-o", "checked.csv"]) == 1
    assert run(["shuffle", "checked.csv", "--keep", "-q", "--seed", "1", "-o", "out.csv"]) == 0
    row = pd.read_csv("out.csv", dtype=str, keep_default_na=False).iloc[0]
    assert (row.status, row.message) == ("wrong", "")
    assert (row.wrong_cells,) == sudoku.validate(row.puzzle, row.answer).wrong_cells


def through(tmp_path, row, *commands):
    """The row after each of these commands has had it under --keep, or None if one refuses it."""
    path = tmp_path / "0.jsonl"
    path.write_text(json.dumps(row))
    for number, name in enumerate(commands, 1):
        source, path = path, tmp_path / f"{number}.jsonl"
        if run([name, str(source), "--keep", "-f", "json", "-o", str(path)]):
            return None
    written = json.loads(path.read_text())
    return written["input"] | {"input": written["input"]}


def test_a_few_ones_are_not_taken_for_digits(tmp_path):
    assert through(tmp_path, {"puzzle": PUZZLE, "wrong": [0, 1, 0, 1] + [0] * 77}, "shuffle") is None


def test_thinning_a_full_grid_leaves_its_solution_whole(tmp_path):
    row = through(tmp_path, {"puzzle": SOLUTION, "solution": SOLUTION}, "minimize")
    assert (row["solution"], "." in row["puzzle"] or "0" in row["puzzle"]) == (SOLUTION, True)


def test_our_grade_and_form_outlast_a_shuffle_but_not_a_thinning(tmp_path):
    row = through(tmp_path, {"puzzle": FULLER}, "rate", "canonical", "shuffle")
    assert row["canonical"] == sudoku.to_string(sudoku.canonical(FULLER))
    row = through(tmp_path, {"puzzle": FULLER}, "rate", "canonical", "minimize")
    assert (row["input"]["input"]["grade"], row["canonical"]) == (None, None)


def test_a_column_of_the_users_named_canonical_is_shuffled_too(tmp_path):
    row = through(tmp_path, {"puzzle": PUZZLE, "canonical": PUZZLE}, "shuffle")
    assert row["canonical"] == row["puzzle"] != PUZZLE


def test_a_users_message_beside_the_status_read_is_not_ours(tmp_path):
    row = through(tmp_path, {"puzzle": PUZZLE, "status": "read", "message": "see you at six"}, "batch")
    assert (row["input"]["status"], row["input"]["message"]) == ("read", "see you at six")


@pytest.mark.parametrize("name", ["shuffle", "minimize"])
def test_forms_with_no_status_beside_them_are_known_as_ours(name, tmp_path):
    form = sudoku.to_string(sudoku.canonical(FULLER))
    assert kept(name, {"puzzle": form, "canonical": form})[1][0]["canonical"] == (form if name == "shuffle" else None)
