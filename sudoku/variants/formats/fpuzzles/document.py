"""A whole f-puzzles document. Every key is read, known to hold no rule, or refused by name."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeAlias

from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.variants.formats.blurbs import with_blurb
from sudoku.variants.formats.fpuzzles import items
from sudoku.variants.formats.fpuzzles.drawings import DRAWING_KEYS, has_unread_drawings
from sudoku.variants.formats.fpuzzles.metadata import has_fog, has_solution, metadata_rules, title_author_and_words
from sudoku.variants.formats.pieces import (
    BOX_NUMBERS,
    PARITIES,
    in_regions,
    marks_rules,
    quoted,
    with_groups_by_region,
    wrong_size,
)
from sudoku.variants.formats.values import Item, digit_of, items_of, list_of, numbers_of, only_keys, text_of
from sudoku.variants.groupings import DOTS, cut_at_borders, regions_of
from sudoku.variants.kinds import KINDS, NO_CELLS, SINGLE_CELL_KINDS, TABLE, combined, make_rule
from sudoku.variants.rule import DRAWINGS, ForeignPuzzle, Rule

Reader: TypeAlias = Callable[[Item], list[Rule]]

FLAGS = {kind.fpuzzles: kind.name for kind in TABLE if kind.fpuzzles and kind.cells == NO_CELLS}
READERS: dict[str, Reader] = {
    kind.fpuzzles: partial(items.usual, kind.name) for kind in TABLE if kind.fpuzzles and kind.cells != NO_CELLS
}
READERS |= {
    "killercage": items.killer_cage,
    "arrow": items.arrow,
    "xv": items.x_or_v,
    "quadruple": items.quadruple,
    "clone": items.clone,
    "littlekillersum": items.little_killer,
}
READ_ELSEWHERE = {"size", "grid", "negative", "nonconsecutive", "title", "author", "ruleset", "metadata", *DRAWING_KEYS}
# The solution is not used, since it can be wrong. Fog only hides clues from a player.
NOT_RULES = {"solution", "successMessage", "highlightConflicts", "fogofwar", "foglight", "triggereffect"}
NOT_RULES |= {"disabledlogic", "truecandidatesoptions"}
# The links of release 0.4.0 have the key for our own rule even in a jigsaw, and this line among their rules.
OUR_DISJOINT_GROUPS = "\nDisjoint groups: cells at the same place in their 3x3 boxes differ."
PARITY_DIGITS = {name: digits for digits, name in PARITIES.items()}
PLAYERS_NOTES = {"centerPencilMarks", "cornerPencilMarks", "candidates", "highlight"}
CELL_KEYS = {"value", "given", "givenPencilMarks", "region", "c", "cArray", "parity", *PLAYERS_NOTES}


def is_fpuzzles(document: object) -> bool:
    """Whether parsed JSON has a `size`, and a `grid` whose cells are objects."""
    match document:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return True
    return False


def read_fpuzzles(document: object) -> ForeignPuzzle:
    """The puzzle in JSON that is already parsed."""
    if not isinstance(document, Mapping) or not is_fpuzzles(document):
        raise PuzzleError("this is not an f-puzzles puzzle, which has a size and a grid")
    if document["size"] not in (9, "9"):
        size = document["size"]
        raise wrong_size(f"{size}x{size}" if isinstance(size, int) else size)
    cells = cells_of(document["grid"])
    givens, players_digits = digits_of(cells)
    rules = region_rules(cells) + keyed_rules(document) + pencil_marks(cells) + metadata_rules(document)
    if OUR_DISJOINT_GROUPS not in str(document.get("ruleset")):
        rules = with_groups_by_region(rules)
    rules = [without_closed_loop(rule, rules) for rule in rules]
    rules += negative_rules(document, rules)
    if any(rule.kind == "box-index" for rule in rules) and any(rule.kind == "regions" for rule in rules):
        raise PuzzleError("box indexers in a jigsaw are not supported, since its regions have no agreed order")
    if has_unread_drawings(document, cells, READERS):
        rules.append(DRAWINGS)
    read, texts = ForeignPuzzle(givens, combined(rules), players_digits), title_author_and_words(document)
    return with_blurb(read, *texts, had_fog=has_fog(document), had_solution=has_solution(document))


def cells_of(grid: object) -> list[Item]:
    rows = [items_of(row) for row in list_of(grid)]
    if [len(row) for row in rows] != [9] * 9:
        raise PuzzleError("the f-puzzles grid is not nine rows of nine cells")
    cells = [cell for row in rows for cell in row]
    for name, cell in zip(CELL_NAMES, cells, strict=True):
        only_keys(cell, CELL_KEYS, name)
    return cells


def digits_of(cells: list[Item]) -> tuple[bytes, bytes]:
    """The givens, and the digits that a player entered."""
    givens, entered = bytearray(81), bytearray(81)
    for place, cell in enumerate(cells):
        if cell.get("value"):
            digits = givens if is_set(cell, "given") else entered
            digits[place] = digit_of(cell["value"])
    return bytes(givens), bytes(entered)


def is_set(members: Item, key: str) -> bool:
    value = members.get(key)
    if value and value != 1:
        raise PuzzleError(f"the f-puzzles key {quoted(key)} is true or false, not {quoted(value)}")
    return bool(value)


def pencil_marks(cells: list[Item]) -> list[Rule]:
    """The setter's marks. An old puzzle keeps its odd and even marks in the cells too."""
    marks: list[tuple[int, Iterable[int]]] = []
    for place, cell in enumerate(cells):
        if cell.get("givenPencilMarks"):
            marks.append((place, map(digit_of, list_of(cell["givenPencilMarks"]))))
        if cell.get("parity"):
            parity = text_of(cell["parity"]).lower()
            if parity not in PARITY_DIGITS:
                raise PuzzleError(f"the parity of {CELL_NAMES[place]} is {quoted(parity)}, not odd or even")
            marks.append((place, PARITY_DIGITS[parity]))
    return marks_rules(marks)


def region_rules(cells: list[Item]) -> list[Rule]:
    """A cell with no `region` is in its box, and one whose `region` is null is in none."""
    return in_regions([numbers_of(cell.get("region", BOX_NUMBERS[place])) for place, cell in enumerate(cells)])


def keyed_rules(document: Item) -> list[Rule]:
    rules = []
    for key, value in document.items():
        if not value or key in NOT_RULES or key in READ_ELSEWHERE:
            continue
        if key in FLAGS:
            if is_set(document, key):
                rules.append(make_rule(FLAGS[key]))
        elif key in READERS:
            try:
                rules += merged([rule for item in items_of(value) for rule in READERS[key](item)])
            except PuzzleError as error:
                raise PuzzleError(f"cannot read the f-puzzles key {quoted(key)}: {error}") from None
        else:
            raise PuzzleError(
                f"the f-puzzles key {quoted(key)} is not supported, and may be a rule: "
                "if the puzzle does not need it, remove it in f-puzzles"
            )
    return rules


def merged(rules: list[Rule]) -> list[Rule]:
    """One key's rules, as a single rule if they mark single cells."""
    if rules and rules[0].kind in SINGLE_CELL_KINDS:
        return [make_rule(rules[0].kind, (), tuple(sorted({cell for rule in rules for cell in rule.cells})))]
    return rules


def without_closed_loop(rule: Rule, rules: list[Rule]) -> Rule:
    """A region sum line that ends where it starts is opened at a border, so that no piece is cut in two."""
    if rule.kind != "region-sum" or rule.cells[0] != rule.cells[-1]:
        return rule
    first_piece = cut_at_borders(rule.cells, regions_of(rules))[0]
    loop = rule.cells[:-1]
    return make_rule(rule.kind, (), loop[len(first_piece) :] + loop[: len(first_piece)])


def negative_rules(document: Item, rules: list[Rule]) -> list[Rule]:
    """What holds for the neighbours that have no mark between them."""
    negatives = list_of(document.get("negative") or [])
    for negative in negatives:
        if negative not in ("ratio", "xv", "foglight"):
            raise PuzzleError(f"the f-puzzles negative constraint {quoted(negative)} is not supported")
    names = []
    if "ratio" in negatives:
        if any(rule.kind == "ratio" and rule.numbers != (KINDS["ratio"].numbers.default,) for rule in rules):
            raise PuzzleError("a negative ratio constraint has no agreed meaning beside ratios other than 1:2")
        names.append("strict-kropki" if is_set(document, "nonconsecutive") else "strict-black-dots")
    elif is_set(document, "nonconsecutive"):
        has_dots = any(rule.kind in DOTS for rule in rules)
        names.append("strict-white-dots" if has_dots else "non-consecutive")
    if "xv" in negatives:
        if not all(item.get("value") for item in items_of(document.get("xv") or [])):
            raise PuzzleError("an XV mark has no letter, so the negative constraint is unclear: make it X or V")
        names.append("strict-xv")
    return [make_rule(name) for name in names]
