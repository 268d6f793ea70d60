"""Variants on a line or in a value: rules after a grid, and other programs' links, strings and JSON.

`sudoku.variants` knows the formats, and is loaded only once some text opens as one of them.
"""

import re
from collections.abc import Callable

from sudoku.batch import Fault, Reading
from sudoku.grid import PuzzleError
from sudoku.puzzle import NO_DIGITS, Puzzle
from sudoku.reading.leftovers import BREAK, could_hold_grid
from sudoku.variants.formats import read_variant
from sudoku.variants.formats.openings import OPENING
from sudoku.variants.rule import ForeignPuzzle

# An `@` that starts a word. Before a digit, it is how the forums point at a pencil mark.
RULE_START = re.compile(r"""(?<![^\s,;"'`])@(?!\d)""")
IN_BRACKETS = re.compile(r"[(\[](@[^()[\]]*)[)\]]\s*$")  # as in `GRID (@diagonal)`
QUOTES = {'"': '"', "'": "'", "`": "`", "<": ">", "(": ")", "[": "]"}
# After a space or a quote, a word that has some sign of being a link, a game ID or an ISS string.
LATER_OPENING = re.compile(r"""(?<=[\s"'`<(\[])(?=[^\s"'`<(\[]*?(?:~|\d[xj]\w*:|\w[/?]|N4|scf))""")
LONGEST_SHORT_LINK = 81  # characters; a longer link could hold its puzzle
ONE_WORD_FORMATS = ("solo", "forum")
LINKS = ("link", "packed")
SCF = re.compile(r"\bscf[0-9A-Za-x]{14}")  # which is short, and yet holds its puzzle


class Doubtful(Fault):
    """The fault of text that may be no puzzle at all, such as `@someone` or a short link."""


def opens_variant(text: str) -> bool:
    return OPENING.match(text) is not None


def is_iss(text: str) -> bool:
    opening = OPENING.match(text)
    return opening is not None and opening.lastgroup == "iss"


def foreign_puzzle(text: str) -> Reading | None:
    """The puzzle of a text that is all in another program's format, or None if it opens as none of them."""
    opening = OPENING.match(text)
    if not opening:
        return None
    reading = _reading_of(lambda: read_variant(text))
    is_short_link = opening.lastgroup == "link" and len(text.split()[0]) <= LONGEST_SHORT_LINK
    is_short_link = is_short_link and not SCF.search(text)
    return Doubtful(reading) if isinstance(reading, Fault) and is_short_link else reading


def foreign_on_line(text: str) -> tuple[Reading, str] | None:
    """The same for a line, where an id or a quote may come first and a rating follow. With it comes the other text."""
    for start in (0, *(found.start() for found in LATER_OPENING.finditer(text))):
        opening = OPENING.match(text, start)
        if not opening:
            continue
        before, own, after = text[:start], text[start:], ""
        if before[-1:] in QUOTES:
            own, _, after = own.partition(QUOTES[before[-1]])
        elif not RULE_START.search(own):
            first_word, rest = [*own.split(None, 1), ""][:2]
            # A link goes on over its spaces only if it must: they may be its + signs, as some programs decode them.
            is_whole_link = rest and opening.lastgroup in LINKS and isinstance(foreign_puzzle(first_word), Puzzle)
            if is_whole_link and SCF.search(first_word) and not could_hold_grid(rest):  # its title may have spaces
                is_whole_link = "*" not in rest and not isinstance(foreign_puzzle(own), Puzzle)
            if opening.lastgroup in ONE_WORD_FORMATS or is_whole_link:
                own, after = first_word, rest
        reading = foreign_puzzle(own)
        is_mere_mention = isinstance(reading, Doubtful) and before.strip()
        if reading is not None and not is_mere_mention:
            return reading, before + BREAK + after
    return None


def foreign_object(value: dict[str, object]) -> Reading | None:
    """The puzzle of parsed JSON, if that is f-puzzles' own or Sudoku Maker's."""
    if "formatVersion" not in value and ("size" not in value or "grid" not in value):
        return None
    from sudoku.variants.formats.documents import read_document

    return _reading_of(lambda: read_document(value))


def split_at_rules(text: str) -> tuple[str, str]:
    """What stands before the first rule, and the rules, which are empty if there are none. Quotes around both go."""
    start = RULE_START.search(text) if "@" in text else None
    if not start:
        bracketed = IN_BRACKETS.search(text) if "@" in text else None
        is_rules = bracketed and names_a_rule(bracketed[1])
        return (text[: bracketed.start()], bracketed[1]) if bracketed and is_rules else (text, "")
    before, rules = text[: start.start()], text[start.start() :].rstrip()
    if rules[-1] in "\"'`" and rules[-1] in before:
        return before + rules[-1], rules[:-1]
    return before, rules


def names_a_rule(rules: str) -> bool:
    """Whether the first `@` is followed by a known name, and so is surely no remark."""
    from sudoku.variants.formats.text import split_name

    try:
        split_name(rules[1:])
    except PuzzleError:
        return False
    return True


def with_rules(grid: Reading | None, text: str) -> Reading:
    """A grid, or the empty one, under the rules in our own text form."""
    from sudoku.variants.formats.maps import MiscopiedMap
    from sudoku.variants.formats.text import read_rules

    if isinstance(grid, Fault):
        return grid
    try:
        return (grid or Puzzle(NO_DIGITS))._replace(rules=read_rules(text))
    except MiscopiedMap as error:
        fault = Fault(error)
        fault.as_typed = (grid or Puzzle(NO_DIGITS)).posed._replace(rules=error.rules)
        return fault
    except PuzzleError as error:
        return Fault(error) if grid or names_a_rule(text) else Doubtful(error)


def _reading_of(read: Callable[[], ForeignPuzzle | None]) -> Reading | None:
    try:
        variant = read()
    except PuzzleError as error:
        return Fault(error)
    return variant and Puzzle(variant.givens, variant.entries, rules=variant.rules, blurb=variant.blurb)
