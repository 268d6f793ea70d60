import inspect
import json
import sys

import pytest

from sudoku.grid import InputError
from sudoku.reading.grids.brackets import DEEPEST
from sudoku.reading.grids.line import LONGEST_LINE
from sudoku.reading.source import LONGEST_DOCUMENT
from tests.reading.helpers import lines, nested, puzzles, records, rows
from tests.samples import OTHER, PUZZLE


def test_a_large_document_is_read_whole_with_its_lines():
    text = json.dumps([nested(PUZZLE)] * 300, indent=1) + "\n" + OTHER
    found = records(text, 20_000)
    assert [record.line for record in found] == [*range(2, 2 + 300 * 101, 101), text.count("\n") + 1]


@pytest.mark.parametrize("header", ["", "puzzle\n"])
def test_an_overlong_line_costs_only_itself(header):
    assert puzzles(f"{header}{PUZZLE}\n{'1' * (LONGEST_LINE + 1)}\n{OTHER}") == [PUZZLE, "malformed", OTHER]


def test_a_field_with_many_grids_is_one_fault():
    first, second = records(lines("id,puzzle,solution", f"1,{' '.join([PUZZLE] * 1000)},", f"2,{OTHER},"))
    assert (first.puzzle, second.line) == ("expected one grid, found 1000", 3)


def test_ever_wider_gaps_between_rows_need_no_deep_recursion():
    text = "".join(rows(PUZZLE)[n % 9] + "\n" + "-----\n" * n for n in range(300))
    assert "malformed" in puzzles(PUZZLE + "0")  # so that the reader's modules are imported by now
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 200)  # less than one call for each gap
    try:
        assert "malformed" in puzzles(text)
    finally:
        sys.setrecursionlimit(usual)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"1" * (LONGEST_DOCUMENT + 1), "a line is longer than the limit"),
        (
            lambda: b"[\n" + (b" " * 200 + b"0,\n") * (LONGEST_DOCUMENT // 200),
            "list on line 1 is longer than the limit",
        ),
        (lambda: b"x = " + b"[" * (DEEPEST + 1) + b"]" * (DEEPEST + 1), "nested deeper"),
        (lambda: b"[" * 1_000_000, "nested deeper"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(20), "workbook"),
        (lambda: b"\x28\xb5\x2f\xfd", "archive"),
        (lambda: b"\x89PNG\r\n", "picture is damaged"),
        (lambda: b"\x7fELF\x02\x01\x01" + bytes(9), "binary"),
    ],
)
def test_input_past_a_limit_or_not_text_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        records(make(), 1 << 18)
