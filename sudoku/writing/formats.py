"""One record's result in each output format."""

import csv
import io
import json
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from sudoku.grid import Cells, cells_to_string
from sudoku.reading import Record
from sudoku.result import Result, Status
from sudoku.writing.boxed import draw


class Format(StrEnum):
    LINE = "line"
    GRID = "grid"
    CSV = "csv"
    JSON = "json"


# The CSV columns that each command has beside the common ones.
COLUMNS = {
    "solve": ["solution"],
    "validate": ["wrong_cells"],
    "count": ["count", "limit_reached"],
    "rate": ["grade", "technique"],
    "generate": ["solution", "grade"],
}


def printable(text: str) -> str:
    """Text with whatever a terminal would act on written as an escape."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def csv_row(values: Iterable[object]) -> str:
    """A row in which no text can be taken for a spreadsheet formula."""
    texts = (printable(" ".join(v) if isinstance(v, tuple) else str(v)) if v is not None else "" for v in values)
    row = io.StringIO()
    safe = (f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text for text in texts)
    csv.writer(row, lineterminator="\n").writerow(safe)
    return row.getvalue()


def _dots(cells: Cells | str | None) -> str | None:
    return cells_to_string(cells) if isinstance(cells, bytes) else None


class Writer:
    """Writes the results of one command: `solve`, `validate`, `count`, `rate` or `generate`."""

    def __init__(self, command: str, format: Format, colour: bool, single: bool) -> None:
        self.command, self.format, self.colour, self.single = command, format, colour, single
        self.columns = ["line", "puzzle", "status", *COLUMNS[command], "message", "file"]
        self.header = csv_row(self.columns) if format is Format.CSV else ""
        self.shows_reasons = format is not Format.LINE or command in ("validate", "rate")

    def render(self, record: Record, result: Result, file: str | None = None) -> str:
        if self.format is Format.LINE:
            return f"{_dots(record.puzzle) if self.command == 'generate' else self.line(result)}\n"
        if self.format is Format.GRID:
            return self._grid(record, result) + "\n" * (not self.single)
        fields = self._fields(record, result, file)
        return csv_row(map(fields.get, self.columns)) if self.format is Format.CSV else json.dumps(fields) + "\n"

    def line(self, result: Result) -> str:
        if result.rating:
            return f"{result.rating.grade} - {result.message}"
        if result.solutions is not None:
            return f"{result.solutions}{'+' * result.limit_reached}"
        if self.shows_reasons:
            return f"{result.status} - {result.message}"
        if result.solution_cells:
            return cells_to_string(result.solution_cells) + " multiple" * (result.status is Status.MULTIPLE)
        return result.status

    def _grid(self, record: Record, result: Result) -> str:
        _, puzzle, answer = record
        if not isinstance(puzzle, bytes):
            return f"{result.status} (line {record.line}): {result.message}\n"
        shown, second = puzzle, ""
        if self.command == "solve" and result.solution_cells:
            shown = result.solution_cells
            if result.other_cells:
                second = "Another solution:\n" + draw(puzzle, result.other_cells, result.marked, self.colour)
        elif isinstance(answer, bytes) and result.wrong_cells is not None:
            shown = bytes(entry or given for given, entry in zip(puzzle, answer, strict=True))
        verdict = result.rating.grade if result.rating else result.status
        caption = f"{verdict}: " + "\n  ".join(result.notes) + "\n" if result.notes else ""
        return draw(puzzle, shown, result.marked, self.colour) + second + caption

    def _fields(self, record: Record, result: Result, file: str | None) -> dict[str, Any]:
        fields: dict[str, Any] = {"line": record.line, "puzzle": _dots(record.puzzle), "status": result.status}
        if self.command != "validate":
            fields["solution"] = _dots(result.solution_cells)
        fields["message"] = result.message
        if file is not None:
            fields["file"] = file
        if result.other_cells:
            fields["other_solution"] = _dots(result.other_cells)
        if result.conflicts:
            fields["conflicts"] = [conflict._asdict() for conflict in result.conflicts]
        if result.slips is not None:
            fields["repairs"] = [repair._asdict() for repair in result.repairs]
            fields["suggestions"] = [
                slip._asdict() | {"changes": [change._asdict() for change in slip.changes]} for slip in result.slips
            ]
        if result.wrong_cells is not None:
            fields["wrong_cells"] = result.wrong_cells
        if result.solutions is not None:
            fields |= {"count": result.solutions, "limit_reached": result.limit_reached}
        if result.rating:
            fields |= result.rating._asdict()
        return fields
