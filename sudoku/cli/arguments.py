"""The words of a command line, put in order before Typer reads them."""

import glob
import re
import sys
from itertools import takewhile
from typing import Any

from sudoku.cli.console import Failure
from sudoku.cli.inputs import Input

OPTION = re.compile(r"--?[A-Za-z](?![-x1-9]{8}).*", re.DOTALL)  # unlike a puzzle with `-` for a blank, or `-1.txt`
LONGEST_PIECE = 40  # characters; a longer argument is a grid of its own, even if it is damaged


def separated(words: list[str], parameters: list[Any]) -> list[str]:
    """A command's options, then `--`, then its inputs, so that an input may start with a dash."""
    take_values = {name: found for found in parameters if not getattr(found, "is_flag", True) for name in found.opts}
    values: dict[str, str] = {}
    options: list[str] = []
    inputs: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            inputs += rest
        elif OPTION.fullmatch(word):
            options.append(word)
            if word in take_values or (re.fullmatch("-q.", word) and f"-{word[2]}" in take_values):
                value = next(rest, None)
                if value is None:
                    return options  # for Typer to say what is missing
                options.append(value)
                found = take_values.get(word) or take_values[f"-{word[2]}"]
                if values.setdefault(found.name, value) != value and not found.multiple:
                    raise Failure(f"{word} was given twice, and takes one value")
        else:
            inputs.append(word)
    if sys.platform == "win32":  # its shells leave wildcards to the program
        inputs = [path for word in inputs for path in sorted(glob.glob(word.replace("[", "[[]"))) or [word]]
    if not any(found.metavar == "FILE" and found.param_type_name == "argument" for found in parameters):
        inputs = joined(inputs)
    return [*options, "--", *inputs] if inputs else options


def joined(inputs: list[str]) -> list[str]:
    """The inputs, or the one grid that they make together: without quotes, the shell splits rows and rules apart."""
    if len(inputs) < 2 or not all(word in (".", "..", "-") or Input(word, None).is_text for word in inputs):
        return inputs
    pieces = list(takewhile(lambda word: not word.startswith("@"), inputs))
    rules = inputs[len(pieces) :]
    are_short = len(pieces) <= 1 or max(map(len, pieces)) <= LONGEST_PIECE
    if not (are_short and _are_one_grid(pieces) and _are_rules_of(pieces, rules)):
        return inputs
    if "\n" in inputs[0]:  # a grid of several lines has its rules on a line of their own
        return [f"{inputs[0]}\n{' '.join(inputs[1:])}"]
    if len(pieces) == 9:  # as lines, a row of the wrong length is named
        return ["\n".join([*pieces, " ".join(rules)])]
    return [" ".join(inputs)]


def _are_one_grid(pieces: list[str]) -> bool:
    """Whether these words are one grid, readable or damaged. With no words at all, rules have the empty grid."""
    from sudoku.reading.snippets import grids_in_text, holds_grid, opens_variant

    if any("@" in piece or opens_variant(piece) for piece in pieces):
        return False
    if len(pieces) <= 1:
        return all(len(piece) > LONGEST_PIECE for piece in pieces)
    text = " ".join(pieces)
    return holds_grid(text) and len(grids_in_text(text)) <= 1


def _are_rules_of(pieces: list[str], rules: list[str]) -> bool:
    """Whether the words from the first `@` on belong to one puzzle. With no grid before it, each rule could be one."""
    from sudoku.reading.snippets import holds_grid

    values = [word for word in rules if not word.startswith("@")]
    has_another_grid = any(len(word) >= 81 and holds_grid(word) for word in values)
    return bool(pieces or values) and not has_another_grid
