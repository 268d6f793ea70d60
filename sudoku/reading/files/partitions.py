"""The columns that a partitioned table keeps in the names of its folders, such as `split=test/fold=3`."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sudoku.cargo import import_pyarrow

# Tried in turn for a column whose type nothing states.
LIKELY_TYPES = ("int32", "int64", "bool", "date32", "double")
# From pandas' word for a type to Arrow's, where they differ. Its categories may be of any type.
ARROW_NAMES = {"unicode": "string", "object": "string", "date": "date32", "datetime": "timestamp[us]"}


def partition_columns(parts: list[Path], pandas_notes: dict[str, Any]) -> dict[str, Any]:
    """For each such column, an array with a value for each part."""
    folders = (folder for part in parts for folder in part.parent.parts if "=" in folder)
    names = dict.fromkeys(unquote(folder.partition("=")[0]) for folder in folders)  # Arrow reads `my%20set` as `my set`
    if not names:
        return {}
    pyarrow = import_pyarrow()
    from pyarrow import dataset

    # Read as text at first: Arrow's own guess would turn the id 007 into 7.
    hive = dataset.partitioning(pyarrow.schema([(name, pyarrow.string()) for name in names]), flavor="hive")
    values = [dataset.get_partition_keys(hive.parse(part.as_posix())) for part in parts]
    stated = {column["name"]: column["pandas_type"] for column in pandas_notes.get("columns", ())}
    return {
        name: _typed(pyarrow.array([own.get(name) for own in values], pyarrow.string()), stated.get(name))
        for name in names
    }


def _typed(texts: Any, stated: str | None) -> Any:
    """In the type that pandas stated, or else in the first that would be written as just these texts."""
    pyarrow = import_pyarrow()
    if stated:
        with suppress(ValueError, NotImplementedError):
            return texts.cast(ARROW_NAMES.get(stated, stated))
    for name in LIKELY_TYPES:
        with suppress(ValueError):
            typed = texts.cast(name)
            if typed.cast(pyarrow.string()).equals(texts):
                return typed
    return texts
