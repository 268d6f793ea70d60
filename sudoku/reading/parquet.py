"""Parquet, with grids as strings or lists."""

from collections.abc import Iterator
from typing import IO, Any

from sudoku.batch import InputError
from sudoku.reading.archives import damage_named
from sudoku.reading.frames import ROWS_AT_ONCE, Frame
from sudoku.reading.intake import Intake
from sudoku.reading.names import distinct


def import_pyarrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise InputError("Parquet needs pyarrow; install it with: pip install pyarrow") from None
    return pyarrow


def parquet_frames(file: IO[bytes], intake: Intake) -> Iterator[Frame]:
    pyarrow = import_pyarrow()
    with damage_named("Parquet file"):
        table = pyarrow.parquet.ParquetFile(
            file, buffer_size=1 << 20, pre_buffer=False, page_checksum_verification=True
        )
        for rows in table.iter_batches(ROWS_AT_ONCE, use_threads=False):
            flat = pyarrow.Table.from_batches([rows]).flatten()
            names = distinct(flat.column_names)
            intake.batch.column_types = dict(zip(names, flat.schema.types, strict=True))
            yield {name: _column(column.combine_chunks()) for name, column in zip(names, flat.columns, strict=True)}


def _column(column: Any) -> Any:
    """Equal lists of whole numbers become one array, with no Python object for a cell."""
    inner, shape = column, [len(column)]
    while hasattr(inner, "flatten") and hasattr(inner, "value_lengths") and not inner.null_count:
        lengths = inner.value_lengths().unique().to_pylist()
        if len(lengths) != 1:
            break
        inner, shape = inner.flatten(), [*shape, lengths[0]]
    if len(shape) > 1 and not inner.null_count and "int" in str(inner.type) and inner.type.num_fields == 0:
        return inner.to_numpy().reshape(shape)
    values = column.to_pylist()
    if "binary" in str(column.type):
        return [value.decode(errors="replace") if isinstance(value, bytes) else value for value in values]
    return values
