"""One value as a grid: a table's field, or a string, number or list from JSON."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from sudoku.batch import Fault, Reading
from sudoku.puzzle import Puzzle, from_masks
from sudoku.reading.grids.blocks import Block
from sudoku.reading.grids.brackets import Items, parse
from sudoku.reading.grids.cells import (
    as_typed,
    cell_of,
    has_only_global_rules,
    is_full,
    is_nothing,
    is_readable,
    mask_of,
    other_size,
    read_cells,
    read_values,
)
from sudoku.reading.grids.ipuz import has_cell_objects, without_cell_objects
from sudoku.reading.grids.line import Line, LineKind, classify, grid_before_rules
from sudoku.reading.grids.notations import TRIPLES, is_bracketed
from sudoku.reading.grids.row import WIDEST_ROW
from sudoku.reading.grids.variants import Doubtful, foreign_object, foreign_puzzle, with_rules
from sudoku.reading.leftovers import BREAK, UNREAD, WORD, SkippedLines, could_hold_grid

SHORTEST_GRID, LONGEST_GRID = 5, 1 << 17  # characters, of what is left of a grid or of a text that has one
SHARE_KEPT = 0.75  # of the givens, by a grid that is work on a puzzle
MOST_STRAY_CELLS = 53  # in the prose beside a puzzle; six rows could be another grid
NARROWEST_ROW = 7  # cells; a line with fewer is some other figures
# What ends a line as far as a grid is concerned. Hashes would otherwise make a comment of it, and the rest spoil a row.
MARKUP = re.compile(
    r"""(?<!\S)\#{2,}\s | ^\#\ (?![\#\d]\ )
      | </?(?:s|tr|br\ ?/?|[a-z_]{3,})>  # a tag, but for those of a table's cells and of emphasis
      | <\|\w+\|> | \[/?INST\]  # the tokens of chat templates
      | \\\\(?:\[[\w.]+\])?\s* | \\(?:begin|end)\{\w+\}(?:\{[|clr\ ]*\})?  # LaTeX's""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
STYLED_CELL = re.compile(r"(?:\\(?:math|text)\w*\{|<td>)(\d)(?:\}|</td>)")  # of LaTeX or HTML
ROWS_AMONG_WORDS = Fault("nine lines could be its rows, but each has words beside its cells")
SENTENCE = re.compile(r" ?[A-Za-z][a-z]+(?:[ ,:!]|\.?$)")
CELLS_IN_A_ROW = re.compile(r"(?:[^\sa-wyzA-WYZ][\s,]*){9}|\S{17}")
SOME_PROSE = Line(LineKind.PROSE)
OTHER_UNIT = re.compile(r"(?im)^\W{0,8}(?:column|col|box|block) ?\d\b.*")  # its nine cells are no row
LIST_OF_CELLS = re.compile(r"(\[\s*\[[^][]*\](?:[\s,]*\[[^][]*\])+[\s,]*\]|\[[\d\s,]{160,}\])")
OPENS_LIST = re.compile(r"\s*[\w.]*[\[{(]\s*[\[{(\"'\d.Nn-].*[\]})]\W*", re.DOTALL)
SMALLEST_GRID_NUMBER, LARGEST_GRID_NUMBER = 1e40, 1e90  # between which a number was probably a grid's 81 digits
LONGEST_MISSING = 15  # characters, of a word such as `NaN` with its padding
LONGEST_CELL = 4  # characters, of an item that is taken for one cell, even if a mistyped one
SMALLEST_SIDE = 4  # of any Sudoku; a grid of that size is refused by name
MOST_FIRST_GRIDS = 8  # of a text, on which the others may be work


class SeveralGrids(Fault):
    """The fault of a value that should hold one grid."""

    grids: list[Reading]

    @staticmethod
    def of(grids: list[Reading]) -> "SeveralGrids":
        """Any of these that are several grids themselves count one by one."""
        grids = [one for grid in grids for one in (grid.grids if isinstance(grid, SeveralGrids) else [grid])]
        fault = SeveralGrids(f"expected one grid, found {len(grids)}")
        fault.grids = grids
        return fault


class Formula(str):
    """A workbook's formula that has no stored result."""

    @property
    def fault(self) -> Fault:
        return Fault(f"the formula {self[:30]} was never computed; open the workbook in a spreadsheet and save it")


def grid_of(value: object) -> Reading | None:
    """The grid that a value is or was meant to be, or None if it is something else."""
    if isinstance(value, str):
        if len(value) == 81 and is_readable(cells := read_cells(value)):
            return cells
        is_likely = SHORTEST_GRID <= len(value) <= LONGEST_GRID and not is_missing(value)
        grid = _grid_of_text(as_typed(value)) if is_likely else None
        return None if isinstance(grid, Doubtful) else grid
    if isinstance(value, dict):
        return foreign_object(value)
    if isinstance(value, list):
        return _grid_of_list(value)
    if isinstance(value, bytes):
        return grid_of(value.decode(errors="replace")) if len(value) <= 729 else None
    if isinstance(value, int | float) and SMALLEST_GRID_NUMBER < abs(value) < LARGEST_GRID_NUMBER:
        return _grid_of_text(str(value).upper())
    return None


def grids_inside(value: object) -> Iterator[Reading]:
    """Every grid at any depth of a value."""
    if grid := grid_of(value):
        yield grid
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from grids_inside(inner)


def required_grid(value: object, what: str) -> Reading:
    """The grid of a value that should be one, or should hold just one."""
    if isinstance(value, Formula):
        return value.fault
    if grid := grid_of(value):
        return grid
    if is_missing(value):
        return Fault(f"{what} is missing")
    if isinstance(value, list | dict):
        inside = list(dict.fromkeys(grids_inside(value)))
        if len(inside) > 1:
            return SeveralGrids.of(inside)
        return inside[0] if inside else Fault(f"{what} is not a grid")
    fault = _variant_of_text(str(value)) or read_cells(str(value).strip())
    return fault if isinstance(fault, Fault) else Fault(f"{what} is not a grid")


def is_missing(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= LONGEST_MISSING and is_nothing(value)
    if isinstance(value, list | dict):
        return not value
    return value is None or value != value  # NaN is unequal to itself


def is_mostly(truths: list[bool]) -> bool:
    return 2 * sum(truths) > len(truths)


def fills_in(answer: Reading | None, puzzle: Reading | None) -> bool:
    """Whether one grid looks like work on the other: it has more digits, and keeps most of the givens."""
    if not is_readable(answer) or not answer.is_plain or not is_readable(puzzle):
        return False
    givens = 81 - puzzle.givens.count(0)
    kept = sum(1 for given, digit in zip(puzzle.givens, answer.givens, strict=True) if given and given == digit)
    return givens > 0 and answer.givens.count(0) < puzzle.givens.count(0) and kept >= SHARE_KEPT * givens


def puzzles_among(grids: list[Reading]) -> set[Reading]:
    """The different readable grids that have blanks and are not work on one of the first few."""
    open_grids = [grid for grid in grids if is_readable(grid) and not is_full(grid) and not has_only_global_rules(grid)]
    return {grid for grid in open_grids if not any(fills_in(grid, other) for other in open_grids[:MOST_FIRST_GRIDS])}


def _grid_of_text(text: str) -> Reading | None:
    return _variant_of_text(text) or _classic_grid_of_text(text)


def _variant_of_text(text: str) -> Reading | None:
    """A value is one puzzle, however many lines it has."""
    if foreign := foreign_puzzle(text):
        return foreign
    if "@" not in text:
        return None
    texts = text.splitlines()
    for number, line in enumerate(map(classify, texts)):
        if line.kind is LineKind.RULES:
            before = "\n".join([*texts[:number], line.unread])
            grid = _classic_grid_of_text(before) if number else grid_before_rules(line)
            return with_rules(grid, "\n".join([line.rules, *texts[number + 1 :]]))
    return None


def _classic_grid_of_text(text: str) -> Reading | None:
    has_several_items = text.count(",") + text.count(" ") >= 8
    if has_several_items and OPENS_LIST.fullmatch(text) and not is_bracketed(text):
        grids = list(grids_inside(parse(text)))
    else:
        grids = grids_in_order(text, MOST_STRAY_CELLS + 1)
        if not any(map(is_readable, grids)):
            grids = [grid for grid in grids if grid is not UNREAD][:1]
    if len(grids) > 1:
        return SeveralGrids.of(grids)
    return grids[0] if grids else None


def grids_in_order(text: str, fewest_cells: int) -> list[Reading]:
    """Everything among a text's words that could be a grid. A damaged one with too few cells counts only if alone."""
    found: list[tuple[Reading, int]] = []
    for number, part in enumerate(LIST_OF_CELLS.split(MARKUP.sub("\n", STYLED_CELL.sub(r" \1 ", text)))):
        is_list = number % 2 == 1
        found += [(grid, _most_cells(part)) for grid in grids_inside(parse(part))] if is_list else _grids_on_lines(part)
    large = [grid for grid, cells in found if is_readable(grid) or cells >= fewest_cells]
    return large or [grid for grid, _ in found[:1]]


def _grids_on_lines(text: str) -> Iterator[tuple[Reading, int]]:
    """Each with about how many cells it has."""
    texts = OTHER_UNIT.sub(BREAK, text).splitlines()
    block, skipped_lines, cells_in_rows = Block(), SkippedLines(), 0
    for number, own in enumerate([*texts, BREAK] if len(texts) > 1 else texts, 1):  # prose ends the last grid
        is_prose = is_sentence(own)  # which is quicker to tell
        line = SOME_PROSE if is_prose else classify(own)
        if line.kind is LineKind.RULES:
            line = classify(line.unread)
        if records := block.add(number, line):
            spare_cells = cells_in_rows - 81 * sum(is_readable(record.puzzle) for record in records)
            yield from ((record.puzzle, spare_cells) for record in records)
            cells_in_rows = 0
        if line.kind is LineKind.ROW and len(line.cells) >= NARROWEST_ROW:
            cells_in_rows += len(line.cells)
        if is_prose:
            skipped_lines.interrupt()
            continue
        *before, after = line.unread.split(BREAK)
        if any(map(could_hold_grid, before)):
            yield UNREAD, 81
        yield from ((grid, 81 if is_readable(grid) else _most_cells(own)) for grid in line.grids)
        if could_hold_grid(after):
            yield UNREAD, 81
        elif skipped_lines.complete_a_grid(after):
            yield ROWS_AMONG_WORDS, 81


def is_sentence(line: str) -> bool:
    return SENTENCE.match(line) is not None and not CELLS_IN_A_ROW.search(line)


def _most_cells(text: str) -> int:
    """The digits and dots in the longest stretch with no word."""
    return max(len(re.findall(r"[\d.]", stretch)) for stretch in WORD.split(text))


def _cell(value: object) -> str:
    return cell_of(value if isinstance(value, str) else str(value))


def _is_cell(item: object) -> bool:
    """Whether an item could be one cell: a short value, or a list of candidates."""
    if isinstance(item, list):
        return len(item) <= 9 and all(isinstance(inner, int | str) and len(str(inner)) == 1 for inner in item)
    return not isinstance(item, dict) and len(_cell(item)) <= LONGEST_CELL


def _grid_of_list(items: list[Any]) -> Reading | None:
    """A list is a grid if most of its items are rows, or if most are cells."""
    if plain := _plain_grid(items):
        return plain
    if has_cell_objects(items):
        plain_rows = without_cell_objects(items)
        return plain_rows if isinstance(plain_rows, Fault) else _grid_of_rows(plain_rows)
    if len(items) > 9 and all(isinstance(item, list) and len(item) == 3 and _is_cell(item) for item in items):
        return TRIPLES
    rows = [_row_of(item) for item in items] if 3 <= len(items) <= WIDEST_ROW else []
    if is_mostly([len(row) >= SMALLEST_SIDE for row in rows]):
        return _grid_of_rows(rows)
    is_long_enough = len(items) > SMALLEST_SIDE**2
    return _grid_of_cells(items) if is_long_enough and is_mostly([_is_cell(item) for item in items[:729]]) else None


def _plain_grid(items: list[Any]) -> Reading | None:
    """Nine lists of nine ints, or JSON's list of 81, which need no more thought."""
    if len(items) == 9 and all(isinstance(row, list) and len(row) == 9 for row in items):
        items = list(chain(*items))
    is_plain = type(items) is list and len(items) == 81 and set(map(type, items)) == {int}
    return Puzzle(bytes(items)) if is_plain and min(items) >= 0 and max(items) <= 9 else None


def _grid_of_cells(items: list[object]) -> Reading:
    if len(items) != 81:
        return Fault(f"expected 81 cells, found {len(items)}")
    edges = sorted({0, 81, *items.breaks}) if isinstance(items, Items) else []
    if len(edges) == 10 and len({end - start for start, end in pairwise(edges[:-1])}) > 1:
        return _grid_of_rows([items[start:end] for start, end in pairwise(edges)])  # to name the uneven row
    return _read_items(items)


def _row_of(item: object) -> list[object]:
    if isinstance(item, str) and 3 < len(item) <= WIDEST_ROW:
        return list(classify(item).cells)
    if not isinstance(item, list) or len(item) > WIDEST_ROW or not is_mostly([_is_cell(inner) for inner in item]):
        return []
    is_grid = all(isinstance(inner, list) and len(inner) == 9 for inner in item)
    return [] if is_grid or any(map(_could_be_grid, item)) else item


def _could_be_grid(value: object) -> bool:
    """Whether a value is too large for a cell, so that what holds it is a table's row and not a grid's."""
    if isinstance(value, list):
        return len(value) > 9 or any(isinstance(inner, list) or len(str(inner)) >= 9 for inner in value)
    return isinstance(value, str) and len(value) > WIDEST_ROW


def _grid_of_rows(rows: list[list[object]]) -> Reading:
    widths = [len(row) for row in rows]
    if len(rows) != 9:
        return other_size(len(rows)) if set(widths) == {len(rows)} else Fault(f"expected 9 rows, found {len(rows)}")
    for number, width in enumerate(widths, 1):
        if width != 9:
            return Fault(f"row {number} has {width} cells, expected 9")
    return _read_items([item for row in rows for item in row])


def _read_items(items: list[object]) -> Reading:
    if not any(isinstance(item, list) for item in items):
        return read_values([_cell(item) for item in items])
    masks = [mask_of("".join(map(_cell, item)) if isinstance(item, list) else _cell(item)) for item in items]
    if None in masks or not all(map(_is_cell, items)):
        return Fault("a cell is not a digit, a blank or a list of candidates")
    return from_masks([mask or 0 for mask in masks])
