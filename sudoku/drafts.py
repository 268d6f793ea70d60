"""Half-written output files, to remove however the process ends."""

import os
from contextlib import suppress
from io import BufferedWriter

drafts: dict[str, BufferedWriter] = {}
_folders: list[str] = []


def draft_folder() -> str:
    """A new private folder, which goes with all that is in it."""
    import tempfile

    _folders.append(tempfile.mkdtemp(prefix="sudoku-"))
    return _folders[-1]


def discard_all() -> None:
    for path, file in drafts.items():
        with suppress(OSError):
            file.raw.close()  # Windows cannot remove an open file
        with suppress(OSError):
            os.unlink(path)
    if _folders:
        import shutil

        for folder in _folders:
            shutil.rmtree(folder, ignore_errors=True)
