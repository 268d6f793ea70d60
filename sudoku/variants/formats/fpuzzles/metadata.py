"""What an f-puzzles document says about itself: in its own keys, in SudokuPad's `metadata`, or in cages."""

import re
from collections.abc import Mapping

from sudoku.grid import PuzzleError
from sudoku.variants.formats.pieces import quoted
from sudoku.variants.formats.values import Item, items_of
from sudoku.variants.kinds import make_rule
from sudoku.variants.rule import Rule

IN_A_CAGE = re.compile(r"(title|author|rules)\s*:\s*(.*)", re.IGNORECASE | re.DOTALL)
RULES = {"antiknight": "anti-knight", "antiking": "anti-king"}


def metadata_of(document: Item) -> Item:
    metadata = document.get("metadata") or {}
    if not isinstance(metadata, Mapping):
        raise PuzzleError(f"the f-puzzles key 'metadata' is an object, not {quoted(metadata)}")
    return metadata


def metadata_rules(document: Item) -> list[Rule]:
    metadata = metadata_of(document)
    for key in (*RULES, "norowcol"):
        if metadata.get(key) not in (None, True, False):
            raise PuzzleError(f"the metadata {quoted(key)} is true or false, not {quoted(metadata[key])}")
    if metadata.get("norowcol"):
        raise PuzzleError("the metadata 'norowcol' lets digits repeat in rows and columns, which is not supported")
    return [make_rule(name) for key, name in RULES.items() if metadata.get(key)]


def title_author_and_words(document: Item) -> list[object]:
    metadata = metadata_of(document)
    in_cages: dict[str, list[str]] = {}
    for value in _cage_values(document):
        if found := IN_A_CAGE.match(value):
            in_cages.setdefault(found[1].lower(), []).append(found[2])
    names = {"title": "title", "author": "author", "ruleset": "rules"}
    return [document.get(key) or metadata.get(name) or in_cages.get(name) for key, name in names.items()]


def has_fog(document: Item) -> bool:
    is_in_a_cage = any(value.lower() in ("fow", "foglight") for value in _cage_values(document))
    return is_in_a_cage or any(map(document.get, ("fogofwar", "foglight", "triggereffect")))


def has_solution(document: Item) -> bool:
    is_in_a_cage = any(value.lower().startswith("solution:") for value in _cage_values(document))
    return is_in_a_cage or bool(document.get("solution") or metadata_of(document).get("solution"))


def _cage_values(document: Item) -> list[str]:
    return [str(cage.get("value")) for key in ("cage", "killercage") for cage in items_of(document.get(key) or [])]
