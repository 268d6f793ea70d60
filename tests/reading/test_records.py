"""Data sets: which column is which, and what each row comes to."""

import json

import pytest

from sudoku.grid import InputError
from sudoku.questions.validate import validate
from sudoku.reading import InputFormat, Skipped
from tests.reading.helpers import batches, lines, nested, pairs, puzzles, records, rows, shown
from tests.samples import CASES, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed, table

A, B, SA, SB = PUZZLE, OTHER, SOLUTION, OTHER_SOLUTION
REFUSED = {
    "column-two-puzzles.csv": "--puzzle-column",
    "column-xy-names.csv": "which number",
    "column-index-then-cells.csv": "82 fields",
    "text-triples-27-one-line.txt": "triples",
    "text-triples-facts.lp": "triples",
    "row-with-chat.jsonl": "column",
    **dict.fromkeys(["pandas-columns.json", "pandas-records.json"], "rows cannot be told from columns"),
    **dict.fromkeys(["grid-b2-empty-last-column.xlsx", "grid-b2-empty-last-row.xlsx"], "more than one place fits"),
    **dict.fromkeys(["variant-cages.json", "variant-diagonal.ipuz", "variant-link.txt"], "variant"),
    "variant-unknown.jsonl": "variant",
    "rows-as-columns.csv": "no column holds the puzzles",
    "rows-glued.csv": "expected 3 columns, found 5",
    "hash-in-label.txt": "could hold a grid",
    **dict.fromkeys(["label-beside-reply.jsonl", "label-beside-chat.jsonl"], "answer-column"),
    **dict.fromkeys(["rules-in-words.json", "rules-as-objects.json"], "rules"),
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
        found = [f"{shown(r.puzzle)}:{r.status}" if r.puzzle else r.status for r in results]
        assert found == case["expected"].split()


SAVED_FILES = [(folder, case) for folder in ("files", "exports", "doubts") for case in table(f"{folder}.tsv")]


@pytest.mark.parametrize(("folder", "case"), SAVED_FILES, ids=[case["file"] for _, case in SAVED_FILES])
def test_each_file_as_people_save_it(folder, case):
    words = case["options"].split()
    options = {word[2:].replace("-", "_"): value for word, value in zip(words[::2], words[1::2], strict=True)}
    try:
        reports = [validate(batch) for batch in batches((CASES / folder / case["file"]).read_bytes(), **options)]
        results = [report.result(index) for report in reports for index in range(len(report))]
        refusals = [result.message for result in results if not result.puzzle]
        found = [f"{shown(r.puzzle)}:{r.status}" if r.puzzle else r.status for r in results]
    except InputError as error:
        refusals, found = [str(error)], ["malformed"]
    if case["file"] in REFUSED:
        assert case["may be refused"] in ("yes", REFUSED[case["file"]])
        assert REFUSED[case["file"]] in refusals[0]
        assert set(found) <= {"malformed", *case["expected"].split()}
    else:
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
        lines("Puzzle #7", A, "# Answer to puzzle 7", SA),
        lines(f"Quiz 3: {A}", f"**Solution 3:** {SA}"),
        json.dumps({"puzzle": A, "steps": [SB, B], "solution": SA}),
        json.dumps({"puzzle": A, "solution": SA, "prompt": f"{B} gives {SB}. Now solve {A}"}),
        json.dumps({"puzzle": A, "solution": SA, "generated_at": "2026-01-02", "completion_tokens": 12}),
        json.dumps({"puzzle": A, "solution": SA, "solution_url": f"https://example.org/?s={SA}", "seed": 2**70}),
        json.dumps({"puzzle": A, "reasoning": SB, "response": SA}),
        json.dumps({"first": {"puzzle": A, "solution": SA}}),
        json.dumps({"kind": ["http://ipuz.org/sudoku#1"], "cages": [], "puzzle": nested(A), "solution": nested(SA)}),
        f"const game = {{puzzle: '{A}', solution: '{SA}'}};",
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


def test_an_answer_key_at_the_back_is_not_matched_with_the_last_puzzle():
    assert pairs(lines("Puzzle 1", A, "Puzzle 2", B, "Solution 1", SA)) == [(A, SA), (B, None)]


def test_a_labelled_answer_follows_a_run_that_the_scanner_took():
    assert pairs(lines([A] * 40, SB, "Solution", SA, [B] * 40, "Solution", SB))[39:43] == [
        (A, None),
        (SB, None),
        ("malformed", None),
        (B, None),
    ]
    assert pairs(lines([B] * 40, f"Solution: {SB}"))[-1] == (B, SB)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"grid": nested(A), "zones": [[0, 1]]}),
        json.dumps({"variant": "Anti-Knight", "puzzles": [A, B]}),
        json.dumps([{"puzzle": A, "rules": {"diagonal": True}}]),
        f"puzzle,type\n{A},killer",
        f'puzzle,cages\n{A},"[[0, 1]]"',
        f"https://example.org/jigsaw.htm?bd={A}",
    ],
)
def test_a_declared_variant_is_refused_as_one(text):
    (record,) = records(text)
    assert "a variant" in record.puzzle


@pytest.mark.parametrize("write", ["{},{}".format, lambda *row: json.dumps({"puzzle": row[0], "type": row[1]})])
def test_one_variant_among_many_classic_rows_is_found(write):
    header = ["puzzle,type"] if "{" not in write(A, "") else []
    text = lines(header, [write(A, "windoku" if number == 300 else "classic") for number in range(400)])
    assert puzzles(text) == [A] * 300 + ["malformed"] + [A] * 99


def test_a_chat_is_read_when_its_column_is_named():
    chat = json.dumps({"input": [{"content": "Fill it in."}, {"content": A}], "ideal": SA})
    assert pairs(lines(chat, chat), puzzle_column="input") == [(A, SA)] * 2


def test_json_that_is_not_valid_is_not_read_in_another_way():
    with pytest.raises(InputError, match=r"not valid JSON.*line 12"):
        records(lines('{"board": [', [f"{row}," for row in nested(A)], "[]", '] "x"}'))


def test_empty_rows_are_skipped_and_counted():
    skipped = Skipped()
    assert puzzles((CASES / "files" / "empty-rows.csv").read_bytes(), skipped=skipped).count("malformed") == 0
    records((CASES / "files" / "empty-rows.xlsx").read_bytes(), skipped=skipped)
    assert skipped.summary() == ["4 empty rows skipped"]


def test_a_solution_that_happens_to_follow_its_puzzle_is_a_record():
    assert puzzles(lines(A, SA, B, A)) == [A, SA, B, A]
    assert puzzles(lines(A, SA), format=InputFormat.LINES) == [A, SA]


@pytest.mark.parametrize(
    ("text", "option"),
    [
        (f"a,b\n{A},{B}", "--puzzle-column"),
        (f"puzzle,solution,prediction\n{A},{SA},{SA}", "--answer-column"),
        (json.dumps({"puzzle": A, "solution": SA, "final": SB}), "--answer-column"),
        (lines("puzzle,x", [f"{A},"] * 300, f"{A},{SA}"), "--answer-column"),
        (lines(",".join(f"x{i // 9}y{i % 9}" for i in range(81)), ",".join(A)), "which number"),
    ],
)
def test_ambiguous_columns_are_refused_with_the_way_out(text, option):
    with pytest.raises(InputError, match=option):
        records(text)


@pytest.mark.parametrize("name", ["prediction", "preds", "y_pred", "gen", "generations", "resps", "GPT4 Response"])
@pytest.mark.parametrize("reply", ["I could not solve it.", "", None, 0, ["No idea"], {"text": "No idea"}], ids=str)
@pytest.mark.parametrize("label", ["answer", "ground_truth"])
def test_a_reply_is_never_passed_over_for_a_label(name, reply, label):
    with pytest.raises(InputError, match="choose with --answer-column"):
        records(json.dumps({"puzzle": A, label: SA, name: reply}))
    assert pairs(json.dumps({"puzzle": A, label: SA, name: reply}), answer_column=name) == [(A, "malformed")]


@pytest.mark.parametrize("value", [[[0, column] for column in range(9)] * 3, "https://example.org/videos/12"], ids=str)
@pytest.mark.parametrize("name", ["solution", "fixed"])
def test_a_list_of_cells_or_a_link_is_no_answer(name, value):
    assert pairs(json.dumps({"puzzle": A, name: value})) == [(A, None)]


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
