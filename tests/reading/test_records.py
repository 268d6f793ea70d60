"""Data sets: which column is which, and what each row comes to."""

import json

import pytest

from sudoku.batch import InputError
from sudoku.questions.validate import validate
from sudoku.reading import InputFormat, Skipped
from tests.reading.helpers import batches, lines, nested, pairs, puzzles, records, rows, shown
from tests.samples import CASES, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed, table

A, B, SA, SB = PUZZLE, OTHER, SOLUTION, OTHER_SOLUTION
REFUSED = {
    "column-two-puzzles.csv": "--puzzle-column",
    "column-index-then-cells.csv": "82 fields",
    "text-triples-27-one-line.txt": "triples",
    "text-triples-facts.lp": "triples",
}


@pytest.mark.parametrize("case", table("records.tsv"), ids=lambda case: case["file"])
@pytest.mark.parametrize("chunk", [1 << 20, 7])
def test_each_sample_file(case, chunk):
    try:
        reports = [validate(batch) for batch in batches((CASES / "records" / case["file"]).read_bytes(), chunk)]
        results = [report.result(index) for report in reports for index in range(len(report))]
        refusals = [result.message for result in results]
    except InputError as error:
        refusals = [str(error)]
    if case["file"] in REFUSED:
        assert case["may be refused"] == "yes"
        assert refusals
        assert all(REFUSED[case["file"]] in message for message in refusals)
    else:
        found = [f"{shown(r.position)}:{r.status}" if r.position else r.status for r in results]
        assert found == case["expected"].split()


@pytest.mark.parametrize(
    "text",
    [
        f"{A},{SA}",
        f"{SA} {A}",
        f"{A}:1:{SA}",
        f'Answer\tNote\tQuiz\n{SA}\t"a\tb"\t{A}',
        f"solved_grid|unsolved_grid\n{SA}|{A}",
        f"puzzle solution\n{A} {SA}",
        f"solution,puzzle\n{A},{SA}",
        f'"puzzle","solution"\n"1","{A}","{SA}"',
        f"puzzle,mask,solution\n{A},{''.join('01'[c != '.'] for c in A)},{SA}",
        f'name,puzzleString,solutionString\n"Smith, J",{A},{SA}',
        f'puzzle,solution\n"{nested(A)}","{nested(SA)}"',
        f'prompt,reply\n"Solve this: {A}","Here it is:\n{lines(rows(SA))}Done."',
        f"Puzzle,Solution,\n{A},{SA},",
        json.dumps({"solution": nested(SA), "board": nested(A)}, indent=1),
        json.dumps({"newboard": {"grids": [{"value": nested(A), "solution": nested(SA)}]}}),
        json.dumps({"puzzle": {"0": A}, "solution": {"0": SA}}),
        json.dumps({"columns": ["puzzle", "solution"], "index": [0], "data": [[A, SA]]}),
        json.dumps([[A, SA]]),
        json.dumps([A, SA]),
        f"[({A!r}, {SA!r})]",
        json.dumps({"y": SA, "x": A}),
        lines(",".join([f"p{i}" for i in range(81)] + [f"s{i}" for i in range(81)]), ",".join(A + SA)),
        lines("Puzzle", rows(A), "Solution:", rows(SA)),
        lines("[Puzzle]", rows(A), "[Solution]", rows(SA)),
        lines(f"puzzle = {nested(A)}", f"solution = {nested(SA)}"),
    ],
)
def test_a_solution_is_carried_as_the_answer(text):
    assert pairs(text) == [(A, SA)]
    assert puzzles(text, answers=False) == [A]


@pytest.mark.parametrize("write", [lambda grid: grid, lambda grid: lines(rows(grid, " "))])
def test_solutions_that_alternate_with_puzzles_are_their_answers(write):
    wrong = changed(SB, r1c1=1)
    text = lines(write(grid) + "\nNumber of Givens: 25" * (grid == SA) for grid in [A, SA, B, wrong] * 20)
    assert pairs(text) == [(A, SA), (B, wrong)] * 20


def test_a_solution_that_happens_to_follow_its_puzzle_is_a_record():
    assert puzzles(lines(A, SA, B, A)) == [A, SA, B, A]
    assert puzzles(lines(A, SA), format=InputFormat.LINES) == [A, SA]


@pytest.mark.parametrize(
    ("text", "option"),
    [
        (f"a,b\n{A},{B}", "--puzzle-column"),
        (f"puzzle,solution,prediction\n{A},{SA},{SA}", "--answer-column"),
        (lines("puzzle,x", [f"{A},"] * 300, f"{A},{SA}"), "--answer-column"),
        (lines(",".join(f"x{i // 9}y{i % 9}" for i in range(81)), ",".join(A)), "which number"),
    ],
)
def test_ambiguous_columns_are_refused_with_the_way_out(text, option):
    with pytest.raises(InputError, match=option):
        records(text)


def test_options_name_the_columns():
    text = f"a,b,c,d\n{A},{B},{SA},{SB}"
    assert pairs(text, puzzle_column="b", answer_column="D") == [(B, SB)]
    assert pairs(json.dumps({"a": A, "b": B}), puzzle_column="b") == [(B, None)]
    with pytest.raises(InputError, match="no column 'e'; the columns are 'a', 'b', 'c' and 'd'"):
        records(text, puzzle_column="e")


def test_a_column_of_puzzles_that_is_passed_over_is_named():
    skipped = Skipped()
    assert puzzles(f"grid,puzzle\n{A},{B}", skipped=skipped) == [B]
    assert "not 'grid'" in skipped.remarks[0]


def test_the_input_format_overrides_the_guess():
    text = lines("Title", "# note", A, "", rows(B)[:2])
    assert puzzles(text, format=InputFormat.LINES) == ["malformed", A, "malformed", "malformed"]
    assert puzzles(lines("Name", "oops", A), format=InputFormat.TABLE) == ["malformed", A]
    assert puzzles(lines("id,puzzle", "1,", f"2,{A}"), format=InputFormat.TEXT) == [A]
    with pytest.raises(InputError, match="not JSON"):
        records(A, format=InputFormat.JSON)
