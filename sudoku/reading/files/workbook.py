"""A workbook's sheets. One is a table if a cell holds a whole grid, and otherwise may have grids of cells."""

import re
import sys
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any, TypeAlias

from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, VALUE_TAG, WorkSheetParser

from sudoku.batch import Batch, Record
from sudoku.cargo import distinct
from sudoku.grid import InputError
from sudoku.reading.collector import Collector
from sudoku.reading.files.archives import damage_named
from sudoku.reading.files.workbook_text import BookReader, text_of, unescaped
from sudoku.reading.grids.cells import as_typed, cell_of, is_full
from sudoku.reading.grids.sheet import Sheet, are_labels, is_grid_cell, place_grids
from sudoku.reading.grids.values import Formula, grid_of
from sudoku.reading.tables.columns import AnswersAlone, NoPuzzles, NoSuchColumn
from sudoku.reading.tables.header import find_header
from sudoku.reading.tables.names import cell_columns
from sudoku.reading.tables.table import SAMPLE_ROWS, Table
from sudoku.reading.text.labels import label_of
from sudoku.reading.text.pairs import Pairs

# The value of each cell that exists, by row and then by column, from 0. A cell that is only formatted has None.
Rows: TypeAlias = dict[int, dict[int, Any]]
FEWEST_WRITTEN_CELLS = 9  # of a grid of cells; fewer are the figures of some note
LONGEST_CELL_TEXT = 10  # characters, of what may be one cell with all its candidates


class ExistingCells(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's own rows are padded out to the last cell, and do not tell a formula with no result from a blank."""

    awaits_computing = False  # whether the workbook says that its formulas have yet to be computed

    def parse_cell(self, element: Any) -> Any:
        cell, formula = super().parse_cell(element), element.find(FORMULA_TAG)
        if formula is not None and self._has_no_result(element):
            cell["value"] = Formula(f"={formula.text or ''}")
        elif isinstance(cell["value"], str) and "_x" in cell["value"]:
            if element.get("t") == "inlineStr":
                cell["value"] = text_of(element.find(INLINE_STRING))
            elif element.get("t") == "str":  # a formula's result
                cell["value"] = unescaped(cell["value"])
        return cell

    def _has_no_result(self, element: Any) -> bool:
        """A library that cannot compute stores nothing for a formula, or else 0, as XlsxWriter does."""
        stored = element.findtext(VALUE_TAG)
        if not stored:
            is_empty_text = element.get("t") in ("str", "inlineStr")
            return not is_empty_text
        return self.awaits_computing and stored == "0" and element.get("t", "n") == "n"


def _awaits_computing(reader: BookReader) -> bool:
    """Libraries set this flag, and a spreadsheet clears it on saving. openpyxl takes an absent one for true."""
    part = reader.archive.read(reader.parser.workbook_part_name)
    return re.search(rb"""fullCalcOnLoad=["'](?:1|true)""", part) is not None


def _sheets(file: IO[bytes]) -> dict[str, Rows]:
    sheets = {}
    with damage_named("workbook"), warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        reader = BookReader(file, read_only=True, data_only=True)
        reader.read()
        book = reader.wb
        for sheet in book.worksheets:
            formats = book._date_formats, book._timedelta_formats
            parser = ExistingCells(sheet._get_source(), sheet._shared_strings, True, book.epoch, *formats)
            parser.awaits_computing = _awaits_computing(reader)
            sheets[sheet.title] = {
                number - 1: {cell["column"] - 1: cell["value"] for cell in cells} for number, cells in parser.parse()
            }
    return sheets


def read_workbook(file: IO[bytes], outer: Collector) -> Iterator[Batch]:
    refusal, uncomputed, sheet_of_answers, has_records = None, None, None, False
    for name, rows in _sheets(file).items():
        collector = Collector(outer.batch.file, outer.options, outer.skipped, name)
        filled = {number: row for number, row in rows.items() if any(map(_is_filled, row.values()))}
        has_answers_alone = False
        try:
            if not _read_table(filled, collector) and not outer.options.columns_asked:
                _read_cells(rows, collector)
        except (NoSuchColumn, NoPuzzles) as error:  # another sheet may have it
            has_answers_alone = isinstance(error, AnswersAlone)
            refusal = refusal or InputError(f"sheet {name!r}: {error}")
        except InputError as error:
            raise InputError(f"sheet {name!r}: {error}") from None
        batches = list(collector.take())
        if has_records and label_of(name) and batches:
            has_answers_alone = all(is_full(record.puzzle) for batch in batches for record in batch)
        if has_answers_alone and outer.options.checks_answers and not outer.options.columns_asked:
            sheet_of_answers = sheet_of_answers or name
            continue
        if not batches and (formula := _first_formula(filled)):  # it may be what should have given the puzzles
            uncomputed = uncomputed or InputError(f"sheet {name!r}: {formula.fault}")
            outer.skipped.remark(f"no puzzle was read from the sheet {name!r}, where {formula.fault}")
        elif filled and not batches:
            outer.skipped.remark(f"no puzzle was read from the sheet {name!r}")
        has_records |= bool(batches)
        yield from batches
    if not has_records and (cause := uncomputed or refusal):
        raise cause
    if sheet_of_answers:
        way_out = "put each beside its puzzle, or save the sheet as a file for --answer"
        raise InputError(
            f"the answers on the sheet {sheet_of_answers!r} have no puzzles there to be checked by; {way_out}"
        )
    if outer.options.columns_asked and not has_records:
        raise InputError(f"no sheet is a table, so none has the column {outer.options.columns_asked[0]!r}")


def _first_formula(rows: Rows) -> Formula | None:
    return next((value for row in rows.values() for value in row.values() if isinstance(value, Formula)), None)


def _is_filled(value: object) -> bool:
    return value is not None and str(value).strip() != ""


def _read_table(rows: Rows, collector: Collector) -> bool:
    """Return whether the sheet is a table: a cell holds a whole grid, or a row has a cell for each of 81."""
    places = sorted({place for row in rows.values() for place, value in row.items() if _is_filled(value)})
    above: list[list[object]] = []
    for cells in islice(rows.values(), SAMPLE_ROWS):
        row = [cells.get(place) for place in places]
        if cell_columns(list(map(str, row))):
            _add_rows(rows, places, len(above), len(above) + 1, collector)
            return True
        if places == list(range(81)) or any(len(str(value)) > LONGEST_CELL_TEXT and grid_of(value) for value in row):
            header = find_header(above, row, collector.options.columns_asked)
            _add_rows(rows, places, header, len(above) if header is None else header + 1, collector)
            return True
        above.append(row)
    return False


def _add_rows(rows: Rows, places: list[int], header: int | None, start: int, collector: Collector) -> None:
    """`header` and `start` count the rows that are not empty."""
    numbers = list(rows)
    titles = {place: place + 1 for place in places} if header is None else rows[numbers[header]]
    names = ["" if titles.get(place) is None else str(titles[place]) for place in places]
    keys, body = dict(zip(places, distinct(names), strict=True)), numbers[start:]
    fields = [{keys[place]: value for place, value in rows[number].items() if place in keys} for number in body]
    table = Table(names, fields, collector, is_named=header is not None)
    for number, row in zip(body, fields, strict=True):
        record = table.record(number + 1, dict.fromkeys(keys.values()) | row if collector.options.keeps_rows else row)
        collector.add(_with_formulas_named(record, table, row))
    collector.skipped.add([number + 1 for number in numbers[: start if header is None else header]])
    collector.skipped.empty_rows += numbers[-1] - numbers[max(start - 1, 0)] - len(numbers[max(start, 1) :])


def _with_formulas_named(record: Record, table: Table, row: dict[str, Any]) -> Record:
    """A grid with a formula in any of its columns is not what the sheet would show, whatever can be read of it."""
    formulas = {key: value for key, value in row.items() if isinstance(value, Formula)}
    for key, formula in reversed(formulas.items()):
        if key in table.puzzle.keys:
            record = record._replace(puzzle=formula.fault)
        elif table.answer and key in table.answer.keys:
            record = record._replace(answer=formula.fault)
    return record


def _cell(value: object) -> str:
    return value.fault if isinstance(value, Formula) else " " if value is None else cell_of(as_typed(str(value)))


def _read_cells(rows: Rows, collector: Collector) -> None:
    """A row with words and no digits is a title, which parts the grids above it from those below."""
    cells = {number: {place: _cell(value) for place, value in row.items()} for number, row in rows.items()}
    written = [cell for row in cells.values() for cell in row.values() if cell != " "]
    if sum(map(is_grid_cell, written)) < max(FEWEST_WRITTEN_CELLS, len(written) // 2):
        return
    pairs, top, section = Pairs(collector), 0, Sheet()
    for number, row in [*cells.items(), (sys.maxsize, {0: "the end"})]:
        words = [cell for cell in row.values() if cell != " "]
        if not words or any(map(is_grid_cell, words)) or are_labels(words[-9:]):
            section |= {(number, place): cell for place, cell in row.items()}
            continue
        pairs.extend([Record(first + 1, grid) for first, grid in place_grids(section, range(top, number))])
        top, section = number + 1, {}
        if not pairs.note_title(" ".join(words)) and number in cells:
            collector.skipped.add([number + 1])
    pairs.finish()
