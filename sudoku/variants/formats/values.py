"""JSON and the values in it, each checked for its type, since a link may hold anything."""

import json
from collections.abc import Collection, Mapping
from typing import TypeAlias

from sudoku.geometry import CellList
from sudoku.grid import PuzzleError
from sudoku.variants.formats.pieces import LONGEST_NUMBER, cells_named, number_in, quoted

Item: TypeAlias = Mapping[str, object]


def parse_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=without_repeated_keys)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"this JSON is damaged: {error}") from None


def without_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuse a key that has two different values. The parser would keep the last and silently drop the first."""
    members: dict[str, object] = {}
    for key, value in pairs:
        if members.setdefault(key, value) != value:
            raise ValueError(f"it has the key {quoted(key)} twice")
    return members


def list_of(value: object) -> list[object]:
    if not isinstance(value, list | tuple):
        raise PuzzleError(f"expected a list, found {quoted(value)}")
    return list(value)


def items_of(value: object) -> list[Item]:
    items: list[Item] = []
    for member in list_of(value):
        if not isinstance(member, Mapping):
            raise PuzzleError(f"expected an object, found {quoted(member)}")
        items.append(member)
    return items


def text_of(value: object) -> str:
    if not isinstance(value, str):
        raise PuzzleError(f"expected text, found {quoted(value)}")
    return value.strip()


def group_of(names: object) -> CellList:
    return cells_named([text_of(name) for name in list_of(names)])


def numbers_of(value: object) -> tuple[int, ...]:
    """One number, which usually comes as text, or none if the value is absent or empty."""
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**LONGEST_NUMBER:
        return (value,)
    if value is None:
        return ()
    if not isinstance(value, str):
        raise PuzzleError(f"expected a whole number, found {quoted(value)}")
    return (number_in(value.strip()),) if value.strip() else ()


def digit_of(value: object) -> int:
    numbers = numbers_of(value)
    if not numbers or not 1 <= numbers[0] <= 9:
        raise PuzzleError(f"expected a digit from 1 to 9, found {quoted(value)}")
    return numbers[0]


def only_keys(item: Item, known: Collection[str], owner: str) -> None:
    for key, value in item.items():
        if value and key not in known:
            raise PuzzleError(f"{owner} has the key {quoted(key)}, which is not supported and may be a rule")
