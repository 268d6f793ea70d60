"""Drawings for the keys that were added to f-puzzles later, which SudokuPad does not draw by itself."""

from sudoku.variants.formats.sudokupad.items import Item, Keyed, names, outside_name
from sudoku.variants.kinds import KINDS
from sudoku.variants.layout import mark_of, paths_of
from sudoku.variants.looks import COLOURS, OUTSIDE_MARKS, Mark
from sudoku.variants.rule import Rule

# A drawing bears its key's title, so that a reader knows it for no rule of its own.
TITLES = {
    "slowthermometer": "Slow Thermometer",
    "doublearrow": "Double Arrow",
    "renban": "Renban",
    "nabner": "Nabner",
    "whispers": "Whispers",
    "regionsumline": "Region Sum Line",
    "lockout": "Lockout",
    "entropicline": "Entropic Line",
    "modularline": "Modular Line",
    "zipperline": "Zipper Line",
    "rowindexer": "Row Indexer",
    "columnindexer": "Column Indexer",
    "boxindexer": "Box Indexer",
    "xsum": "X Sum",
    "skyscraper": "Skyscraper",
}
BLACK, DARK_GREY, WHITE = "#000000", "#555555", "#ffffff"


def drawings_of(rule: Rule) -> list[Keyed]:
    title = TITLES.get(KINDS[rule.kind].fpuzzles or "")
    if not title:
        return []
    return [(key, {**drawing, "fromConstraint": title}) for key, drawing in _shapes(rule)]


def _shapes(rule: Rule) -> list[Keyed]:
    mark, colour = mark_of(rule), COLOURS[KINDS[rule.kind].look.colour or "grey"]
    if mark in OUTSIDE_MARKS:
        frame = _shape(outside_name(rule), 0.8, WHITE, BLACK) | {"value": str(rule.numbers[0])}
        return [("circle" if mark is Mark.CIRCLED_CLUE else "rectangle", frame)]
    cells = names(rule.cells)
    if mark is Mark.INDEXER:
        return [("cage", {"cells": cells, "outlineC": colour, "fontC": BLACK})]
    line: Item = {"lines": [names(path) for path in paths_of(rule)], "outlineC": colour, "width": 0.35}
    ends = cells[0], cells[-1]
    if mark is Mark.THERMOMETER:
        return [("line", line), ("circle", _shape(cells[0], 0.8, colour, colour))]
    if mark is Mark.CIRCLED_ENDS:
        return [("line", line | {"width": 0.15}), *(("circle", _shape(end, 0.85, WHITE, DARK_GREY)) for end in ends)]
    if mark is Mark.DIAMOND_ENDS:
        diamonds = [("rectangle", _shape(end, 0.6, WHITE, DARK_GREY) | {"angle": 45}) for end in ends]
        return [("line", line | {"width": 0.15}), *diamonds]
    return [("line", line)]


def _shape(cell: str, size: float, fill: str, outline: str) -> Item:
    return {"cells": [cell], "baseC": fill, "outlineC": outline, "fontC": BLACK, "width": size, "height": size}
