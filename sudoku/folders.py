"""Where the user's files are kept.

`platformdirs` gives other answers: on Windows it ignores the XDG variables,
and follows a redirected AppData. Saved games would then not be found.
"""

import os
import sys
from pathlib import Path


def cache_folder() -> Path | None:
    """For compiled code. A user with no home has none, since code must never be loaded from the current folder."""
    base = _base("XDG_CACHE_HOME", macos="~/Library/Caches", windows="~/AppData/Local", other="~/.cache")
    return base / "numba-sudoku" if base.is_absolute() else None


def games_folder() -> Path:
    base = _base(
        "XDG_DATA_HOME", macos="~/Library/Application Support", windows="~/AppData/Roaming", other="~/.local/share"
    )
    return base / "sudoku-games"


def _base(variable: str, *, macos: str, windows: str, other: str) -> Path:
    """The folder that a variable names, if its path is absolute, or else this system's usual one."""
    chosen = os.environ.get(variable, "")
    if os.path.isabs(chosen):
        return Path(chosen)
    usual = {"darwin": macos, "win32": windows}.get(sys.platform, other)
    return Path(os.path.expanduser(usual))
