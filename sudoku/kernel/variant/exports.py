"""The functions that Python calls. Those of a survey are an object of their own, so solving does not wait for them."""

from importlib import import_module
from typing import Any

UNROLL_THRESHOLD = 150
EXPORTS = {
    "": ["prepare.prepare", "search.advance"],
    "survey": ["search.take_all_back", "hunt.advance_hunt", "census.advance_census", "findings.merge_findings"],
}


def signatures(_lanes: int, part: str = "") -> dict[Any, tuple[Any, ...]]:
    names = [name.split(".") for name in EXPORTS[part]]
    functions = [getattr(import_module(f"sudoku.kernel.variant.{module}"), function) for module, function in names]
    return {function: function.signatures[0] for function in functions}
