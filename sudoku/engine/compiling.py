"""Compiling all of the kernel ahead, so that no later call waits for the compiler."""

from pathlib import Path

from sudoku.folders import CacheNotWritable, writable_cache_folder
from sudoku.kernel import load


def fill_cache() -> Path:
    """Compile whatever the cache lacks, and return its folder."""
    folder = writable_cache_folder()
    try:
        load.compile_all(folder)
    except OSError as error:
        raise CacheNotWritable.at(folder, error) from error
    return folder
