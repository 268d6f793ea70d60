"""What each object of the techniques offers: the finders that the table names in its module, or the ladder."""

from importlib import import_module
from typing import Any

from sudoku.techniques import TECHNIQUES

UNROLL_THRESHOLD = 60
OTHER_ENTRIES = ["ladder.next_step", "ladder.take_singles", "ladder.grade", "ladder.score", "nets.prove_in_full"]


def signatures(_lanes: int, part: str) -> dict[Any, tuple[Any, ...]]:
    module = import_module(f"sudoku.kernel.logic.{part}")
    names = [*(technique.finder for technique in TECHNIQUES), *OTHER_ENTRIES]
    functions = [getattr(module, name.partition(".")[2]) for name in names if name.startswith(f"{part}.")]
    return {function: function.signatures[0] for function in functions}
