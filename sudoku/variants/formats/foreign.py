"""Hands a text to the reader of the format that it opens as."""

import re
from collections.abc import Callable

from sudoku.grid import PuzzleError
from sudoku.variants.formats.documents import read_document
from sudoku.variants.formats.forum import read_forum_killer
from sudoku.variants.formats.iss import read_iss
from sudoku.variants.formats.links import read_link, read_packed
from sudoku.variants.formats.pieces import TYPE_IT_IN
from sudoku.variants.formats.solo import read_solo
from sudoku.variants.formats.text import COMMENT, read_rules
from sudoku.variants.formats.values import parse_json
from sudoku.variants.kinds import combined
from sudoku.variants.rule import ForeignPuzzle

READERS: dict[str, Callable[[str], ForeignPuzzle]] = {
    "iss": read_iss,
    "forum": read_forum_killer,
    "solo": read_solo,
    "packed": read_packed,
    "link": read_link,
}
FIRST_RULE = re.compile(r"\s@")


def read_foreign(format_name: str, text: str) -> ForeignPuzzle | None:
    """Comments, and further rules in our own text form, may follow any format but JSON."""
    if format_name == "json":
        return read_document(parse_json(text))
    if format_name == "sumocue":
        raise PuzzleError(f"SumoCue strings are not supported: give the killer as a 3x3::k: string, or {TYPE_IT_IN}")
    if "#" in text:
        text = COMMENT.sub("", text).strip()
    first_rule = FIRST_RULE.search(text) if "@" in text else None
    if not first_rule:
        return READERS[format_name](text)
    variant = READERS[format_name](text[: first_rule.start()].rstrip())
    return variant._replace(rules=combined(variant.rules + read_rules(text[first_rule.start() :])))
