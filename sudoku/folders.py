"""Where the user's files are kept.

`platformdirs` gives other answers: on Windows it ignores the XDG variables,
and follows a redirected AppData. Saved games would then not be found.
"""

import os
import sys
from pathlib import Path


class CacheNotWritable(OSError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}; set XDG_CACHE_HOME to the full path of a folder that can be written")

    @classmethod
    def at(cls, folder: Path, error: OSError) -> "CacheNotWritable":
        return cls(f"the cache {folder} cannot be written ({error.strerror})")


def cache_folder() -> Path | None:
    """For compiled code. A user with no home has none, since code must never be loaded from the current folder."""
    base = _base("XDG_CACHE_HOME", macos="~/Library/Caches", windows="~/AppData/Local", other="~/.cache")
    return base / "numba-sudoku" if base.is_absolute() else None


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def writable_cache_folder() -> Path:
    """The cache's folder, once a file has been written in it. Raise CacheNotWritable if none can be."""
    import tempfile

    folder = cache_folder()
    if folder is None:
        raise CacheNotWritable("there is no home folder for the cache")
    try:
        make_private_folder(folder)
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(b"trial")
    except OSError as error:
        raise CacheNotWritable.at(folder, error) from error
    return folder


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
