"""Known puzzles and answers, written by real libraries in ways that are picked at random.

Every run must give exactly the truth, or else a refusal, which is exit 2. Most must give the truth.
"""

import csv
import io
import json
import pprint
import random
import textwrap

import numpy as np
import pandas as pd
import pytest

from sudoku.grid import InputError
from sudoku.questions.validate import validate
from tests.reading.helpers import batches, nested, rows
from tests.reading.layouts import boxed, written
from tests.reading.test_properties import solved_pair

REFUSED = "refused"
PUZZLE_NAMES = ["puzzle", "Quiz", "question", "x", "Start (0 = blank)", "Rätsel", "board [9x9]", " input", "1", "#1"]
ANSWER_NAMES = ["solution", "Answer", "y", "prediction (v2)", "Lösung", "model: reply", "out {raw}", " target", "2"]
OTHER_NAMES = ["id", "Difficulty (1-5)", "Time (mm:ss)", "note, if any", "a;b", "n [0", 'the "set"', "Time\n(s)", "3"]
OTHER_VALUES = [7, 1.5, "easy", "", 'a 5" board', "two\nlines", "#daily", "a, b; c", "(1, 2", "2026-01-02 03:04:05"]
SPELLINGS = [
    lambda grid: grid,
    lambda grid: grid.replace(".", "0"),
    lambda grid: " ".join(grid),
    lambda grid: "\n".join(rows(grid)),
    lambda grid: "\r\n".join(rows(grid, " ", "0")),
    lambda grid: boxed(grid, ".").strip(),
    lambda grid: str(np.array(nested(grid))),
    lambda grid: repr(np.array(nested(grid))),
    lambda grid: json.dumps(nested(grid)),
    lambda grid: pprint.pformat(nested(grid)),
    lambda grid: pd.DataFrame(nested(grid)).to_string(header=False, index=False),
]
# No parser reads these, so each must be refused and never passed over.
UNKNOWN_SPELLINGS = [
    lambda grid: grid.replace(".", ":", 20).replace(".", "~"),
    lambda grid: " ".join(grid.replace(".", "o", 20)),
    lambda grid: "\n".join(f"The next row is {row}" for row in rows(grid, " ", "0")),
]
WRAPPINGS = ["{}", "{}", "```\n{}\n```", "```text\n{}\n```", "Here it is:\n{}\nDone.", "\n{}\n"]
PUZZLE_TITLES = [
    "Puzzle {}",
    "## Puzzle {} (Easy)",
    "**Sudoku #{}** by the editors",
    "Grid {:02}:",
    "Puzzle no. {}, hard",
]
ANSWER_TITLES = ["Solution {}", "### Answer to puzzle {}", "**Solution {}:**", "Solution #{} (checked)", "Answer {}:"]
PLAIN_LABELS = ["Solution:", "**Answer**", "Here is the solved grid:", "### Final answer", "My attempt"]


def known_records(rng):
    """Puzzles with answers, of which some are valid grids but wrong, and the verdict that each deserves."""
    pairs, truth = [], []
    for _ in range(rng.choice([1, 2, 3, 5, 20])):
        puzzle, answer = solved_pair(rng)
        is_right = rng.random() < 0.6
        pairs.append((puzzle, answer if is_right else answer.translate(str.maketrans("12", "21"))))
        truth.append((puzzle, "unique" if is_right else "wrong"))
    return pairs, truth


def verdicts(data, **options):
    try:
        reports = [validate(batch) for batch in batches(data, **options)]
    except InputError:
        return REFUSED
    results = [report.result(index) for report in reports for index in range(len(report))]
    if not results or any(result.status == "malformed" for result in results):
        return REFUSED
    return [(result.puzzle.as_text(), result.status) for result in results]


def as_table(pairs, rng):
    spell, wrap = rng.choice(SPELLINGS), rng.choice(WRAPPINGS).format
    spell_puzzle = rng.choice(UNKNOWN_SPELLINGS) if rng.random() < 0.1 else rng.choice([spell, *SPELLINGS])
    puzzle_name, answer_name = rng.choice(PUZZLE_NAMES), rng.choice(ANSWER_NAMES)
    columns = [(puzzle_name, [spell_puzzle(p) for p, _ in pairs]), (answer_name, [wrap(spell(a)) for _, a in pairs])]
    columns += [(name, rng.choices(OTHER_VALUES, k=len(pairs))) for name in rng.sample(OTHER_NAMES, rng.randint(0, 3))]
    frame = pd.DataFrame(dict(rng.sample(columns, len(columns))), dtype=object)
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    has_index, ending = rng.random() < 0.3, rng.choice(["\n", "\r\n"])
    writers = [
        lambda: frame.to_csv(sep=rng.choice(",,;\t|"), index=has_index, quoting=quoting, lineterminator=ending),
        lambda: frame.to_json(orient="records", lines=True),
        lambda: frame.to_json(orient=rng.choice(["records", "columns", "index", "split"]), indent=rng.choice([0, 2])),
        lambda: "".join(json.dumps(row, indent=2) + "\n" for row in frame.to_dict("records")),
        lambda: written(frame.astype(str).to_parquet),
        lambda: written(lambda file: frame.to_excel(file, index=has_index)),
    ]
    (write,) = rng.choices(writers, [16, 2, 2, 1, 1, 1])
    return write(), {"answer_column": answer_name.strip()} if rng.random() < 0.3 else {}


def as_page(pairs, rng):
    spell, wrap = rng.choice(SPELLINGS), rng.choice(WRAPPINGS[:4]).format
    title, label = rng.choice(PUZZLE_TITLES).format, rng.choice(ANSWER_TITLES).format
    numbered = list(enumerate(pairs, rng.choice([1, 1, 101])))
    odd_one = rng.choice([None] * 5 + [numbered[-1][0]])
    puzzles = [
        f"{title(number)}\n{wrap((rng.choice(UNKNOWN_SPELLINGS) if number == odd_one else spell)(puzzle))}"
        for number, (puzzle, _) in numbered
    ]
    has_key = rng.random() < 0.5
    if not has_key and rng.random() < 0.5:
        label = rng.choice(PLAIN_LABELS).format
    remark = rng.choice(["", "", "It took me a while.\n"])
    answers = [f"{label(number)}\n{remark}{wrap(spell(answer))}" for number, (_, answer) in numbered]
    if has_key:
        parts = [*puzzles, rng.choice(["", "# Solutions", "ANSWER KEY"]), *rng.sample(answers, len(answers))]
    else:
        parts = [part for pair in zip(puzzles, answers, strict=True) for part in pair]
    return textwrap.indent(rng.choice(["\n", "\n\n"]).join(parts), rng.choice(["", "", "  "])) + "\n", {}


@pytest.mark.parametrize(("write", "runs"), [(as_table, 500), (as_page, 300)])
def test_every_run_gives_the_truth_or_a_refusal(write, runs):
    rng, refusals = random.Random(write.__name__), 0
    for _ in range(runs):
        pairs, truth = known_records(rng)
        data, options = write(pairs, rng)
        found = verdicts(data, **options)
        assert found in (truth, REFUSED), data
        refusals += found == REFUSED
    assert 0 < refusals < 0.2 * runs


def test_valid_csv_with_known_spellings_is_never_refused():
    rng = random.Random(1)
    for _ in range(300):
        pairs, truth = known_records(rng)
        spell, text = rng.choice(SPELLINGS), io.StringIO()
        header = [rng.choice(OTHER_NAMES), rng.choice(PUZZLE_NAMES), rng.choice(ANSWER_NAMES)]
        table = [header, *([rng.choice(OTHER_VALUES), spell(puzzle), spell(answer)] for puzzle, answer in pairs)]
        order = rng.sample(range(3), 3)
        csv.writer(text, delimiter=rng.choice(",;\t")).writerows([row[place] for place in order] for row in table)
        assert verdicts(text.getvalue()) == truth, text.getvalue()
