"""The functions that each compiled object of the techniques exports: its module's finders, and a few others."""

from importlib import import_module
from typing import Any

from sudoku.techniques import TECHNIQUES

UNROLL_THRESHOLD = 60
# The ladder is never needed without the basics, so they are one object.
OTHER_EXPORTS = {
    "clues": ["clues.prepare_clues", "clues.add_clue_links"],
    "basics": [
        "geometry.derive_tables",
        "ladder.start_trail",
        "ladder.follow_trail",
        "ladder.list_deductions",
        "ladder.take_singles",
        "ladder.grade",
        "ladder.score",
    ],
    "nets": ["nets.prove_in_full"],
}


def signatures(_lanes: int, part: str) -> dict[Any, tuple[Any, ...]]:
    finders = [technique.finder for technique in TECHNIQUES if technique.finder.startswith(f"{part}.")]
    functions = map(_function_named, [*finders, *OTHER_EXPORTS.get(part, [])])
    return {function: function.signatures[0] for function in functions}


def _function_named(name: str) -> Any:
    module, function = name.split(".")
    return getattr(import_module(f"sudoku.kernel.logic.{module}"), function)
