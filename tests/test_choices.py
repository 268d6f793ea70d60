"""The library's keywords are typed with the very words that they take."""

import inspect
from typing import Literal, get_args

import pytest

import sudoku
from sudoku.api import choices
from sudoku.grid import SYMMETRIES
from sudoku.reading import InputFormat
from sudoku.result import Grade


def test_the_types_have_every_word_and_no_other():
    assert get_args(choices.Symmetry) == tuple(SYMMETRIES)
    assert get_args(choices.InputFormatName) == tuple(InputFormat)
    assert get_args(choices.GradeName) == (Literal[tuple(grade.value for grade in Grade)], Grade)


@pytest.mark.parametrize("keyword", ["grade", "symmetry", "errors", "by", "input_format"])
def test_no_function_takes_just_any_string_for_a_choice(keyword):
    functions = [found for name in sudoku.__all__ if inspect.isfunction(found := getattr(sudoku, name))]
    types = [str(found.__annotations__[keyword]) for found in functions if keyword in found.__annotations__]
    assert types
    assert not any("str" in one for one in types)
