"""Parquet, with grids as text."""

from typing import Any, BinaryIO

from sudoku.batch import InputError
from sudoku.reading.parquet import import_pyarrow
from sudoku.report import Column, Kind, Report
from sudoku.writing import Style, Writer
from sudoku.writing.tables import Table, as_text

pyarrow = import_pyarrow()
TYPES = {Kind.INTEGER: pyarrow.int64(), Kind.DECIMAL: pyarrow.float64(), Kind.BOOLEAN: pyarrow.bool_()}
ROWS_PER_GROUP = 16_384


class FormatWriter(Writer):
    def __init__(self, file: BinaryIO, style: Style) -> None:
        super().__init__(file, style)
        self.table, self.output = Table(), None
        self.types: dict[str, Any] = {}
        self.waiting: list[list[Column]] = []

    def write(self, report: Report) -> None:
        self.types = report.batch.column_types | self.types
        self.write_columns(self.table.columns(report))

    def write_columns(self, columns: list[Column]) -> None:
        self.waiting.append(columns)
        if sum(len(columns[0].values) for columns in self.waiting) >= ROWS_PER_GROUP:
            self._write_group()

    def close(self) -> None:
        if self.waiting:
            self._write_group()
        if self.output:
            self.output.close()

    def _write_group(self) -> None:
        arrays = {}
        for parts in zip(*self.waiting, strict=True):
            arrays[parts[0].name] = self._array(parts[0], [value for part in parts for value in part.values])
        group, self.waiting = pyarrow.table(arrays), []
        self.output = self.output or pyarrow.parquet.ParquetWriter(self.file, group.schema)
        self.output.write_table(group)

    def _array(self, column: Column, values: list[object]) -> Any:
        """One of the input's own columns keeps its type, or takes that of its first values."""
        if column.name not in self.types:
            self.types[column.name] = _type_of(values) if column.kind is Kind.NESTED else TYPES.get(column.kind)
        kind = self.types[column.name]
        if kind is None:
            if not set(map(type, values)) <= {str, type(None)}:
                values = [None if value is None else as_text(value) for value in values]
            kind = pyarrow.string()
        try:
            if pyarrow.types.is_integer(kind) and float in map(type, values):
                raise ValueError("it would be rounded")
            return pyarrow.array(values, kind)
        except (ValueError, TypeError, OverflowError):
            raise InputError(
                f"Parquet cannot hold all of the column {column.name!r} as {kind}; use CSV or JSON"
            ) from None


def _type_of(values: list[object]) -> Any:
    """None stands for text."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {int} and all(abs(value) < 1 << 63 for value in values if isinstance(value, int)):
        return pyarrow.int64()
    return {
        frozenset([bool]): pyarrow.bool_(),
        frozenset([float]): pyarrow.float64(),
        frozenset([int, float]): pyarrow.float64(),
    }.get(frozenset(kinds))
