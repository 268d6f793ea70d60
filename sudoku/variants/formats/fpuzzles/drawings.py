"""Whether an f-puzzles puzzle has drawings or colours that may be the only record of a rule."""

import re
from collections.abc import Collection

from sudoku.grid import PuzzleError
from sudoku.variants.formats.pieces import TYPE_IT_IN, quoted
from sudoku.variants.formats.values import Item, items_of, list_of, text_of

DRAWING_KEYS = ("line", "circle", "rectangle", "text", "cage")
# These say that a drawing pictures a real key, but not which. `fromConstraint` names it.
NAMELESS_TAGS = ("isNewConstraint", "isLLConstraint", "fromRangskSolver")
# SudokuPad keeps its settings and its fog in the values of cages.
METADATA = re.compile(r"(?:title|author|rules|solution|source|msg\w*)\s*:|(?:FOW|FOGLIGHT)$", re.IGNORECASE)
OTHER_TITLES = dict.fromkeys(("germanwhispers", "dutchwhispers", "chinesewhispers"), "whispers")
NO_COLOUR = (None, "", 0, "#FFFFFF", "#ffffff")


def has_unread_drawings(document: Item, cells: list[Item], rule_keys: Collection[str]) -> bool:
    keys = [key for key in rule_keys if document.get(key)]
    shapes = [cell_names(item) for key in keys for item in items_of(document[key])]
    drawings = [drawing for key in DRAWING_KEYS for drawing in items_of(document.get(key) or [])]
    # A list and not a generator, so that every drawing has its chance to be refused.
    unread = [drawing for drawing in drawings if not is_accounted_for(drawing, keys, shapes)]
    return bool(unread) or any(map(is_coloured, cells))


def is_coloured(cell: Item) -> bool:
    return any(colour not in NO_COLOUR for colour in [cell.get("c"), *list_of(cell.get("cArray") or [])])


def is_accounted_for(drawing: Item, keys: list[str], shapes: list[set[str]]) -> bool:
    if drawing.get("fromConstraint"):
        title = text_of(drawing["fromConstraint"])
        if not any(is_title_of(key, title) for key in keys):
            raise PuzzleError(f"this puzzle's {quoted(title)} is only drawn, and not stored as a rule: {TYPE_IT_IN}")
        return True
    if any(drawing.get(tag) for tag in NAMELESS_TAGS):
        drawn = cell_names(drawing)
        return any(drawn <= shape for shape in shapes)
    value = drawing.get("value")
    return isinstance(value, str) and bool(METADATA.match(value))


def is_title_of(key: str, title: str) -> bool:
    """Such as "Renban Line" for `renban`, or "Zipper" for `zipperline`. "Double Arrow" is not that of `arrow`."""
    name = re.sub("[^a-z]", "", title.lower())
    return _singular(OTHER_TITLES.get(name, name)) == _singular(key)


def _singular(name: str) -> str:
    return name.removesuffix("s").removesuffix("line").removesuffix("s")


def cell_names(item: Item) -> set[str]:
    groups = [item.get("cells") or [], *list_of(item.get("lines") or [])]
    names = {text_of(name) for group in groups for name in list_of(group)}
    if item.get("cell"):
        names.add(text_of(item["cell"]))
    return names
