"""Solve, check, explain and make Sudoku puzzles.

The library's names live in `sudoku.api`, which loads on first use so that the
command line starts without NumPy.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sudoku.api import *  # noqa: F403

__version__ = "0.5.0"


class CompileError(RuntimeError):
    """The solver could not be compiled on this machine."""


def __getattr__(name: str) -> object:
    from importlib import import_module
    from importlib.util import find_spec

    # `from sudoku import grid` asks here first, and must not load the library.
    if name == "__all__" or (name.isidentifier() and not name.startswith("_") and not find_spec(f"sudoku.{name}")):
        api = import_module("sudoku.api")
        if name == "__all__" or name in api.__all__:
            globals()[name] = value = getattr(api, name)  # so that it is looked up only once
            return value
    raise AttributeError(f"module 'sudoku' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "__version__"]  # type: ignore[misc]
