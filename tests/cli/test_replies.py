"""A model's reply is scored alike by the command and the library, and our solution is never scored in its place."""

import json

import pandas as pd
import pytest

import sudoku
from sudoku.reading.tables import samples
from tests import command
from tests.reading.helpers import lines, nested, rows
from tests.samples import CONFLICT, MULTIPLE, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed

WRONG = changed(SOLUTION, r1c2=9)
DRAFT = SOLUTION[:40] + PUZZLE[40:]
REPLIES = {
    "a label": lambda grid: f"Answer: {grid}",
    "a sentence": lambda grid: f"The answer is {grid}",
    "a label above rows": lambda grid: lines("Solution:", rows(grid)),
    "a label before the first row": lambda grid: "Answer: " + lines(rows(grid, " ")),
    "hashes": lambda grid: f"I solved it.\n#### {grid}",
    "tags": lambda grid: "<answer>" + "\n".join(rows(grid)) + "</answer>",
    "a draft before hashes": lambda grid: f"So far: {DRAFT}\n#### {grid}",
    "a draft before tags": lambda grid: lines("Try:", rows(DRAFT, " "), "<answer>", rows(grid, " "), "</answer>"),
    "a draft in thought": lambda grid: f"<think>It may be <answer>{OTHER_SOLUTION}</answer></think>It is {grid}",
    "tags in the instructions": lambda grid: f"I reply as <answer>...</answer>. From {DRAFT}: <answer>{grid}</answer>",
    "numbered headings": lambda grid: lines("### 1. The puzzle", PUZZLE, "### 2. The result", rows(grid, " ")),
    "a chat's token": lambda grid: "\n".join(rows(grid, " ")) + "<|im_end|>",
    "a correction": lambda grid: f"<answer>{OTHER_SOLUTION}</answer> No, wait. <answer>{grid}</answer>",
    "a box": lambda grid: f"So far: {DRAFT}\n$\\boxed{{" + "\n".join(rows(grid, " ")) + "}$.",
    "hashes above a list": lambda grid: f"So far: {DRAFT}\n####\n" + json.dumps(nested(grid), indent=2),
    "a bold label": lambda grid: "**Answer:** " + lines(rows(grid, " ")),
    "headings after it": lambda grid: lines("#### Solution", rows(grid, " "), "#### Check", "All rows are fine."),
    "a LaTeX table": lambda grid: lines(
        r"\begin{array}{|c|c|c|c|c|c|c|c|c|}", [rf"\hline {row} \\" for row in rows(grid, " & ")], r"\end{array}"
    ),
    "an echo after it": lambda grid: f"I make it {grid}, from {PUZZLE}.",
    "a draft on its line": lambda grid: f"Not {OTHER_SOLUTION} but {grid}!",
    "a final answer": lambda grid: lines(
        OTHER_SOLUTION, "### Final Answer", rows(grid, " "), "That final answer fits."
    ),
    "a tag that is only mentioned": lambda grid: f"<answer>{grid}</answer> I used the <answer> tags",
    "reasons after it": lambda grid: f"<answer>{grid}</answer><reasoning>Not {OTHER_SOLUTION}</reasoning>",
    "thinking that the prompt opened": lambda grid: f"It may be {OTHER_SOLUTION}</think>{grid}",
    "an object": lambda grid: json.dumps({"answer": nested(grid), "note": f"and not {OTHER_SOLUTION}"}),
    "an object in a fence": lambda grid: f"```json\n{json.dumps({'grid': rows(grid), 'thoughts': DRAFT})}\n```",
    "a flat list": lambda grid: f"It is {[int(digit) for digit in grid]}.",
    "LaTeX on one line": lambda grid: r"\boxed{\begin{matrix}" + r" \\ ".join(rows(grid, " & ")) + r"\end{matrix}}",
    "words after the last row": lambda grid: "Here it is: " + "\n".join(rows(grid, " ")) + ". Done!",
    "a check of rows and columns": lambda grid: lines(
        rows(grid, " "),
        "Check:",
        [f"- Row {n}: {row} (all nine)" for n, row in enumerate(rows(grid, ", "), 1)],
        [f"- Column {n + 1}: {', '.join(grid[n::9])}" for n in range(9)],
    ),
    "one row quoted after it": lambda grid: lines(grid, "Each row has", "1 2 3 4 5 6 7 8 9", "@someone thanks"),
    "an object after thinking": lambda grid: "<think>x</think>" + json.dumps({"answer": grid, "why": OTHER_SOLUTION}),
    "an object after words": lambda grid: f"Here:\n```json\n{json.dumps({'answer': grid, 'why': OTHER_SOLUTION})}\n```",
    "a printed chat": lambda grid: str([*chat(grid), {"role": "user", "content": OTHER_SOLUTION}]),
    "a printed message": lambda grid: str(
        {"role": "assistant", "content": "It's\n" + lines(rows(grid)), "refusal": None}
    ),
    "a chat in its template": lambda grid: f"<|im_start|>assistant\n{grid}<|im_end|><|im_start|>user\n{OTHER_SOLUTION}",
    "headings in brackets": lambda grid: f"[Analysis] It is [reasonable]. [Answer] {grid}",
    "line breaks of HTML": lambda grid: f"{OTHER_SOLUTION}\nWait:\n" + "<br>".join(rows(grid, " ")),
    "bold cells of LaTeX": lambda grid: r" \\[2pt] ".join(
        " & ".join(rf"\mathbf{{{digit}}}" for digit in row) for row in rows(grid)
    ),
    "a table of HTML": lambda grid: "<table>{}</table>".format(
        "".join(f"<tr><td>{row}</td></tr>" for row in rows(grid, "</td><td>"))
    ),
    "an echo": lambda grid: f"You gave me {PUZZLE}\nand I make it {grid}",
}


def chat(reply):
    return [{"role": "user", "content": f"Solve {PUZZLE}"}, {"role": "assistant", "content": reply}]


@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
def test_a_reply_is_scored_by_its_grid(reply):
    replies = [reply(SOLUTION), reply(WRONG)]
    table = lines(json.dumps({"puzzle": PUZZLE, "response": text}) for text in replies)
    for results in (
        sudoku.validate_many(sudoku.read(table.encode())),
        sudoku.validate_many([PUZZLE] * 2, replies),
        [sudoku.validate(PUZZLE, text) for text in replies],
    ):
        assert [(result.status, result.wrong_cells) for result in results] == [("unique", ()), ("wrong", ("r1c2",))]


@pytest.mark.parametrize(
    "reply",
    [
        f"Draft: {SOLUTION}\n#### {WRONG}",
        f"Draft: {SOLUTION}\n<answer>{SOLUTION[:70]}</answer>",
        f"<think>{SOLUTION}</think>I give up.",
        f"<think>Maybe {SOLUTION} but wait",
        f"<tool_response>{SOLUTION}</tool_response> I give up",
        f"<seed:think>{SOLUTION}</seed:think> No.",
        f"◁think▷{SOLUTION}◁/think▷ No.",
        f"<|begin_of_thought|>{SOLUTION}<|end_of_thought|> No.",
        f'{{"reasoning": "try {SOLUTION} hmm',
        f"<|im_start|>user\n{SOLUTION}<|im_end|>",
        str([{"role": "user", "content": SOLUTION}, {"role": "assistant", "content": "No."}]),
        json.dumps([{"type": "human", "content": SOLUTION}, {"type": "ai", "content": "No."}]),
        json.dumps(
            chat([{"type": "text", "text": "No."}, {"type": "code_execution_tool_result", "content": SOLUTION}])
        ),
        f"{SOLUTION}\nWait:\n{json.dumps(nested(WRONG), indent=2)[:300]}",
        f"{SOLUTION}\nWait:\n" + json.dumps({f"row{n}": row for n, row in enumerate(nested(WRONG), 1)}),
        f"[THINK]{SOLUTION}[/THINK]I cannot solve it.",
        f"<|channel|>analysis<|message|>{SOLUTION}<|end|><|channel|>final<|message|>I cannot solve it.",
        f"{SOLUTION}\n<answer>No solution</answer>",
        f"{SOLUTION}\n<answer></answer>",
        f"{SOLUTION}\nFinal answer: no solution",
        f"<reasoning>{SOLUTION}</reasoning> I do not know.",
        json.dumps({"steps": [SOLUTION], "final_answer": "none"}),
        lines(SOLUTION, "Or rather:", rows(WRONG, " ")[:3]),
        lines(SOLUTION, [f"The next row is {row}" for row in rows(WRONG, " ")]),
        f"{SOLUTION}\n<answer>{WRONG[:50]}",
        f"{SOLUTION}\nFinal: {WRONG[:60]}",
        f"{SOLUTION}\n\\boxed{{\\text{{No solution}}}}",
        f"<answer>{SOLUTION}</answer>\nFinal answer: {WRONG}",
        f"Either {SOLUTION} or {WRONG}",
    ],
)
def test_a_right_draft_does_not_excuse_a_wrong_answer(reply):
    assert sudoku.validate_many([PUZZLE], [reply])[0].status == "wrong"


def test_marked_answers_count_in_a_chat_and_in_a_file_of_their_own(tmp_path):
    replies = [f"So far: {DRAFT}\n#### {grid}" for grid in (SOLUTION, WRONG)] + ["I cannot solve this."]
    table = lines(json.dumps({"puzzle": PUZZLE, "messages": chat(reply)}) for reply in replies[:2])
    assert "2 answers checked: 1 right" in command.sudoku("validate", "--answer-column", "messages", stdin=table).stderr
    (tmp_path / "replies.jsonl").write_text(lines(json.dumps({"response": reply}) for reply in replies))
    told = command.sudoku("validate", "--answer", tmp_path / "replies.jsonl", stdin=lines([PUZZLE] * 3)).stderr
    assert "3 answers checked: 1 right" in told
    assert "there is none in its final part" in told
    assert "1 answer could not be read as one grid" in told


@pytest.mark.parametrize(
    ("messages", "status"),
    [
        ([{"role": "user", "content": f"Is it {SOLUTION}?"}, {"role": "assistant", "content": "No idea."}], "wrong"),
        ([{"role": "user", "content": SOLUTION}], "wrong"),
        ([{"role": "assistant", "reasoning_content": SOLUTION, "content": "No idea."}], "wrong"),
        ([{"role": "assistant", "content": [{"type": "thinking", "text": SOLUTION}, {"type": "text"}]}], "wrong"),
        ([*chat(OTHER_SOLUTION), *chat(SOLUTION)], "unique"),
        (
            [{"from": "human", "value": f"<answer>{OTHER_SOLUTION}</answer>"}, {"from": "gpt", "value": SOLUTION}],
            "unique",
        ),
    ],
)
def test_only_what_the_assistant_last_said_is_its_answer(messages, status):
    table = json.dumps({"puzzle": PUZZLE, "messages": messages}).encode()
    assert sudoku.validate_many(sudoku.read(table, answer_column="messages"))[0].status == status
    assert sudoku.validate_many([PUZZLE], [messages]).right.tolist() == [status == "unique"]


@pytest.mark.parametrize(
    "reply",
    [
        None,
        "",
        5,
        1e80,
        float("nan"),
        b"\xff",
        [],
        {},
        [[]],
        ["a", "b"],
        {1: {2: object()}},
        "[" * 5000,
        "{" * 5000,
        pd.NA,
    ],
    ids=lambda reply: str(reply)[:8],
)
def test_the_library_never_raises_for_a_reply(reply):
    for replies in ([reply, SOLUTION], pd.Series([reply, SOLUTION], dtype=object)):
        assert sudoku.validate_many([PUZZLE] * 2, replies).right.tolist() == [False, True]
    assert sudoku.validate_many([PUZZLE] * 2, [reply] * 2).right.tolist() == [False, False]


def test_right_is_true_only_for_an_answer_that_was_checked_and_fits():
    several = sudoku.to_string(sudoku.solve(MULTIPLE).other_solution)
    puzzles, answers = [PUZZLE, PUZZLE, MULTIPLE, CONFLICT, "x"], [SOLUTION, DRAFT, several, SOLUTION, SOLUTION]
    assert sudoku.validate_many(puzzles, answers, errors="coerce").right.tolist() == [True, False, True, False, False]
    assert sudoku.validate_many([PUZZLE, SOLUTION]).right.tolist() == [False, False]


def test_chats_are_taken_as_pandas_reads_them_from_parquet(tmp_path):
    pd.DataFrame({"puzzle": PUZZLE, "completion": [chat(SOLUTION), chat(WRONG)]}).to_parquet(tmp_path / "a.parquet")
    table = pd.read_parquet(tmp_path / "a.parquet")
    for checks in (sudoku.validate_many(table.puzzle, table.completion), sudoku.validate_many(sudoku.read(tmp_path))):
        assert checks.right.tolist() == [True, False]


def test_a_pattern_takes_the_place_of_the_marks():
    replies = [f"=>{WRONG} =>{SOLUTION} <answer>{WRONG}</answer>", SOLUTION, f"<think>=>{SOLUTION}</think>"] * 20
    expected = [True, False, False] * 20
    assert sudoku.validate_many([PUZZLE] * 60, replies, answer_pattern=r"=>(\d+)").right.tolist() == expected
    table = lines("puzzle,response", [f"{PUZZLE},{reply}" for reply in replies])
    found = command.objects("validate", "--answer-pattern", r"=>\d+", stdin=table)
    assert [row["status"] == "unique" for row in found] == expected
    assert "not a regular expression" in command.sudoku("validate", "--answer-pattern", "(", stdin=table).stderr


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (f"First {WRONG}, then {SOLUTION} for {PUZZLE}", 0),
        (f"<think>{SOLUTION}</think> No idea", 2),
        (json.dumps(chat(WRONG)), 1),
    ],
    ids=["drafts", "thinking", "chat"],
)
def test_one_reply_may_be_the_answer_option(reply, code, tmp_path):
    (tmp_path / "reply.txt").write_text(reply)
    assert command.sudoku("validate", PUZZLE, "--answer", tmp_path / "reply.txt").returncode == code


def test_the_summary_names_the_column_that_was_checked():
    told = command.sudoku("validate", stdin=f"puzzle,y\n{PUZZLE},{SOLUTION}").stderr
    assert "the answers were read from the column 'y'\n" in told
    solved = command.sudoku("batch", "-f", "csv", stdin=PUZZLE).stdout
    assert "the column 'solution', which this program wrote" in command.sudoku("validate", stdin=solved).stderr


def test_a_chat_is_scored_by_its_reply_even_after_keep():
    table = lines(json.dumps({"puzzle": PUZZLE, "messages": chat(grid)}) for grid in (SOLUTION, WRONG))
    solved = command.sudoku("batch", "--keep", "-f", "json", stdin=table).stdout
    assert (
        "2 answers checked: 1 right" in command.sudoku("validate", "--answer-column", "messages", stdin=solved).stderr
    )
    assert "2 answers checked: 1 right" in command.sudoku("validate", stdin=solved).stderr


@pytest.mark.parametrize("name", ["dedupe", "minimize", "canonical"])
@pytest.mark.parametrize("text", [f"puzzle,response\n{PUZZLE},{WRONG}\n", f"{PUZZLE}\nAnswer:\n{WRONG}\n"])
def test_lines_that_leave_out_answers_say_so(name, text):
    assert "its answers are left out" in command.sudoku(name, stdin=text).stderr


def test_a_damaged_last_grid_is_told_apart_from_the_full_one_before_it():
    reply = lines("My answer is:", rows(SOLUTION, " "), "Let me check the first rows.", rows(SOLUTION, " ")[:4])
    (result,) = sudoku.validate_many([PUZZLE], [reply])
    assert result.status == "wrong"
    assert "found 4 (a full grid comes earlier" in result.message


@pytest.mark.parametrize(("name", "options"), [("response", {}), ("llama", {"answer_column": "llama"})])
def test_few_long_replies_are_read_to_choose_the_columns_and_all_are_scored(name, options, tmp_path, monkeypatch):
    looked_into, grid_of = [], samples.grid_of
    monkeypatch.setattr(samples, "grid_of", lambda value: looked_into.append(value) or grid_of(value))
    replies = ["Let me think.\n" * 200 + grid for grid in [SOLUTION] * 19 + [WRONG]]
    (tmp_path / "a.jsonl").write_text(lines([json.dumps({"puzzle": PUZZLE, name: reply}) for reply in replies]))
    read = sudoku.read(tmp_path / "a.jsonl", **options)
    assert sudoku.validate_many(read, read.answers).right.tolist() == [True] * 19 + [False]
    assert sum(value in replies for value in looked_into) == samples.VALUES_LOOKED_INTO


def test_a_slice_keeps_its_answers():
    records = sudoku.read(lines("puzzle,answer", f"{OTHER},{OTHER_SOLUTION}", f"{PUZZLE},{WRONG}").encode())
    assert [result.status for result in sudoku.validate_many(records[::-1])] == ["wrong", "unique"]


@pytest.mark.parametrize(
    "fields",
    [
        {"result": {"message": {"role": "assistant", "content": [{"type": "text", "text": WRONG}]}}},
        {"message": {"role": "assistant", "content": "I give up."}},
        {"content": [{"type": "text", "text": "I give up."}]},
        {"choices": [{"index": 0, "message": {"role": "assistant", "content": WRONG}}]},
        {"deepseek-reasoner": WRONG},
        {"samples": [WRONG, WRONG]},
        {"gpt4o": f"The grid is {SOLUTION[:60]}"},
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_a_label_is_not_scored_in_place_of_a_reply_under_any_name(fields):
    row = json.dumps({"puzzle": PUZZLE, "solution": SOLUTION, **fields})
    with pytest.raises(sudoku.PuzzleError, match="choose with --answer-column"):
        sudoku.validate_many(sudoku.read(row.encode()))


def test_the_other_members_of_a_reply_do_not_change_its_score():
    replies = [
        {"choices": [{"text": SOLUTION, "logprobs": {"token_logprobs": [-0.1] * 81}}]},
        {"outputs": [{"text": SOLUTION, "token_ids": [20] * 81}]},
        {"prediction": WRONG, "solution": SOLUTION},
    ]
    assert sudoku.validate_many([PUZZLE] * 3, replies).right.tolist() == [True, True, False]
