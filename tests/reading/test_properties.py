import json
import random

import pytest

from sudoku.reading import Fault, InputError, bulk, reader
from sudoku.reading.lists import DEEPEST
from sudoku.reading.source import LONGEST_DOCUMENT
from tests.reading.test_layouts import ONE_PUZZLE, SEVERAL, nested, puzzles, records
from tests.samples import CASES, OTHER, PUZZLE, SOLUTION, shuffled

NOISE = [*"0123456789.-_*x ,;:|\t\n\r\"'[]{}()#/\\=+eE·…é\0\x1b", "null", "puzzle", "solution", "[Puzzle]", "[State]"]


def mutated(text, rng, changes):
    for _ in range(changes):
        start = rng.randrange(len(text) + 1)
        text = (
            text[:start] + rng.choice(["", *NOISE]) * rng.choice([1, 1, 1, 9]) + text[start + rng.choice([0, 1, 20]) :]
        )
    return text


def test_any_text_gives_only_puzzles_and_malformed_records():
    rng = random.Random(1)
    texts = [
        path.read_text(errors="replace") for path in sorted((CASES / "layouts").iterdir()) if "utf16" not in path.name
    ]
    texts += [*ONE_PUZZLE.values(), *(text for text, _ in SEVERAL.values())]
    kinds = set()
    for _ in range(3000):
        text = "Title\n" + mutated("\n".join(rng.sample(texts, rng.randint(1, 2))), rng, rng.randint(1, 6))
        found = list(reader.records_of(reader.text_blocks(text)))
        assert [record.line for record in found] == sorted(record.line for record in found), text
        for grid in (grid for record in found for grid in record[1:] if grid is not None):
            kinds.add(type(grid))
            assert grid.isprintable() if isinstance(grid, Fault) else len(grid) == 81 and max(grid) <= 9, text
    assert kinds == {bytes, Fault}


SHAPES = [
    ("", "{puzzle}"),
    ("", "{id} {puzzle}  {rating} # a note"),
    ("", "{puzzle},{solution}"),
    ("", "{solution}\t{puzzle}"),
    ("", '<game id="{id}" data="{puzzle}"/>'),
    ("", '{{"id": {id}, "question": "{puzzle}", "answer": "{solution}"}}'),
    ("id;solution;puzzle", '{id};"{solution}";{puzzle}'),
    ("id,puzzle,solution,rating", "{id},{puzzle},{solution},{rating}"),
]


def data_set(header, shape, rng, damage):
    lines = [header]
    for serial in range(600):
        puzzle = shuffled(rng.choice([PUZZLE, OTHER]), rng).replace(".", rng.choice(".0.0-·"))
        if rng.random() < damage / 8:
            puzzle = SOLUTION
        solution = OTHER if rng.random() < damage / 8 else shuffled(SOLUTION, rng)
        line = shape.format(id=serial, puzzle=puzzle, solution=solution, rating=rng.randrange(120) / 10)
        lines.append(mutated(line, rng, 1).replace("\0", "") if rng.random() < damage else line)
    return "\n".join(lines)


@pytest.mark.parametrize(("header", "shape"), SHAPES)
def test_the_fast_path_reads_what_the_ordinary_one_does(header, shape, monkeypatch):
    text = data_set(header, shape, random.Random(shape), damage=0.2)
    fast = records(text, 9000)
    monkeypatch.setattr(reader, "WARM_UP", len(text))
    assert fast == records(text)


@pytest.mark.parametrize(("header", "shape"), SHAPES)
def test_comments_and_bad_lines_leave_the_rest_on_the_fast_path(header, shape, monkeypatch):
    lines = data_set(header, shape, random.Random(2), damage=0).split("\n")
    lines[300:300] = ["# très dur", PUZZLE[:70], ""]
    matched, take = [], bulk.Scanner.take
    monkeypatch.setattr(bulk.Scanner, "take", lambda *args: matched.append(take(*args)) or matched[-1])
    assert len(records("\n".join(lines))) == 601
    assert sum(count for _, count in matched) >= 600 - reader.WARM_UP - 2


def test_a_large_document_is_read_whole_with_its_lines():
    text = json.dumps([nested(PUZZLE)] * 300, indent=1) + "\n" + OTHER
    found = records(text, 20_000)
    assert [record.line for record in found] == [*range(2, 2 + 300 * 101, 101), text.count("\n") + 1]


def test_an_overlong_line_costs_only_itself():
    assert puzzles(f"{PUZZLE}\n{'1' * (reader.LONGEST_LINE + 1)}\n{OTHER}") == [PUZZLE, "malformed", OTHER]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"1" * (LONGEST_DOCUMENT + 1), "a line is longer than the limit"),
        (lambda: b"[\n" + b"  0,\n" * (LONGEST_DOCUMENT // 5 + 1), "list on line 1 is longer than the limit"),
        (lambda: b"[" * (DEEPEST + 1) + b"]" * (DEEPEST + 1), "nested deeper"),
        (lambda: b"[" * 1_000_000, "nested deeper"),
        (lambda: b"PK\x03\x04" + bytes(20), "workbook"),
        (lambda: b"\x1f\x8b\x08", "archive"),
        (lambda: b"\x89PNG\r\n", "picture"),
        (lambda: b"\x7fELF\x02\x01\x01" + bytes(9), "binary"),
    ],
)
def test_input_past_a_limit_or_not_text_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        records(make(), 1 << 18)
