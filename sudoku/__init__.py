"""Solve, check, explain and make Sudoku puzzles.

The library's names live in `sudoku.api`, which loads on first use so that the
command line starts without NumPy.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sudoku.api import *  # noqa: F403

__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name == "__all__" or not name.startswith("_"):
        api = import_module("sudoku.api")
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module 'sudoku' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "__version__"]  # type: ignore[misc]
