"""Half-written output files, to remove however the process ends."""

import os
from contextlib import suppress
from io import BufferedWriter

drafts: dict[str, BufferedWriter] = {}


def discard_all() -> None:
    for path, file in drafts.items():
        with suppress(OSError):
            file.raw.close()  # Windows cannot remove an open file
        with suppress(OSError):
            os.unlink(path)
