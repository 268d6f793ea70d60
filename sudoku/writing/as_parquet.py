"""Parquet, with grids as text."""

from itertools import chain
from typing import Any, BinaryIO

from sudoku.cargo import ArrowColumn, import_pyarrow
from sudoku.report import Column, Kind, Report
from sudoku.words import printable
from sudoku.writing import Style, Writer
from sudoku.writing.tables import CannotHold, ColumnSet, as_text, checked_unicode, values_of

pyarrow = import_pyarrow()
TYPES = {Kind.INTEGER: pyarrow.int64(), Kind.DECIMAL: pyarrow.float64(), Kind.BOOLEAN: pyarrow.bool_()}
ROWS_PER_GROUP = 16_384


class FormatWriter(Writer):
    """Every group but the last has the same number of rows, so the types do not depend on how the rows arrived."""

    def __init__(self, file: BinaryIO, style: Style) -> None:
        super().__init__(file, style)
        self.column_set = ColumnSet()
        self.output: Any = None
        self.types: dict[str, Any] = {}
        self.waiting: list[list[Column]] = []
        self.rows = 0

    def write(self, report: Report) -> None:
        self.write_columns(self.column_set.columns(report))

    def write_columns(self, columns: list[Column]) -> None:
        while len(columns[0].values) > (room := ROWS_PER_GROUP - self.rows):
            self.waiting.append([column._replace(values=column.values[:room]) for column in columns])
            columns = [column._replace(values=column.values[room:]) for column in columns]
            self._write_group()
        self.waiting.append(columns)
        self.rows += len(columns[0].values)

    def close(self) -> None:
        if self.waiting:
            self._write_group()
        if self.output:
            self.output.close()

    def _write_group(self) -> None:
        arrays = {parts[0].name: self._array(parts) for parts in zip(*self.waiting, strict=True)}
        self.waiting, self.rows = [], 0
        # Each group goes in one piece, since pyarrow cannot write a part of a `string_view` that is inside a struct.
        if self.output is None:
            self.output = pyarrow.parquet.ParquetWriter(self.file, self._schema(), write_batch_size=ROWS_PER_GROUP)
        self.output.write_table(pyarrow.table(arrays, self.output.schema))

    def _schema(self) -> Any:
        """A column from Parquet keeps what was noted of it, such as a data set's features or pandas' types."""
        stated = self.column_set.header and self.column_set.header.schema
        notes = {field.name: field.metadata for field in stated or ()}
        names = {checked_unicode(name, "Parquet", name): kind for name, kind in self.types.items()}
        fields = [pyarrow.field(name, kind, metadata=notes.get(name)) for name, kind in names.items()]
        return pyarrow.schema(fields, stated.metadata if stated else None)

    def _array(self, parts: tuple[Column, ...]) -> Any:
        name, kind = parts[0].name, parts[0].kind
        try:
            if all(isinstance(part.values, ArrowColumn) for part in parts):
                array = pyarrow.chunked_array([part.values.array for part in parts])
                if "_view" in str(array.type):
                    array = pyarrow.concat_arrays(array.chunks)
                return array.cast(self.types[name]) if self.types.setdefault(name, array.type) != array.type else array
            values = list(chain.from_iterable(map(values_of, parts)))
            if kind is Kind.CARGO:
                return self._inferred(name, values)
            if kind is Kind.PLACE:
                values = [None if value is None else printable(str(value)) for value in values]
            elif kind not in TYPES and kind is not Kind.GRID:
                texts = {value: printable(as_text(value)) for value in set(values) - {None}}
                values = list(map(texts.get, values))
            return pyarrow.array(values, self.types.setdefault(name, TYPES.get(kind, pyarrow.string())))
        except UnicodeError:
            raise CannotHold("Parquet", name, "text that is not UTF-8", "write CSV") from None
        except (ValueError, TypeError, OverflowError, NotImplementedError):
            raise CannotHold("Parquet", name, "all the values under one type", "write CSV or JSON") from None

    def _inferred(self, name: str, values: list[object]) -> Any:
        """The first group's values give a column its type, which later ones must fit without loss."""
        array = pyarrow.array(values)
        kind = self.types.setdefault(name, pyarrow.string() if array.type == pyarrow.null() else array.type)
        if "struct<>" in str(kind):
            raise ValueError("Parquet has no empty object")
        if array.type == kind:
            return array
        schemas = [pyarrow.schema([(name, one)]) for one in (kind, array.type)]
        if pyarrow.unify_schemas(schemas, promote_options="permissive") != schemas[0]:
            raise ValueError("the type would have to widen")
        return pyarrow.array(values, kind)
