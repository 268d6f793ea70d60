"""Input that may have rules which are not read. Judged by the classic rules alone, it could get a wrong verdict.

Prose is never interpreted. A field of rules passes only if it is known to say "classic", and otherwise the user is
asked for `--rules`, which says what the words mean.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import TypeAlias

from sudoku.batch import Fault
from sudoku.grid import PuzzleError
from sudoku.reading.grids.brackets import parse
from sudoku.reading.grids.chats import is_chat
from sudoku.reading.grids.variants import names_a_rule
from sudoku.variants.rule import Rule
from sudoku.words import shortened

Rules: TypeAlias = tuple[Rule, ...]

# These keys hold a puzzle's rules, or the name of its variant.
RULES_KEY = re.compile(
    r"(?!num|n_|broken_)(?:.*[-_ ]|extra|game|puzzle)?(?:rule(?:_?set)?|constraint)s?(?:[-_ ]?(?:text|description))?",
    re.IGNORECASE,
)
VARIANT_KEY = re.compile(
    r"(?:(?:is|puzzle|sudoku|game)[-_ ]?)?(?:variant|variation)s?(?:[-_ ]?(?:name|type))?"
    r"|(?:puzzle|sudoku|game)[-_ ]?(?:kind|type)",
    re.IGNORECASE,
)
# Such a key passes only if its value is NOTHING, or has no words but these, as "Normal sudoku rules apply." has.
CLASSIC_WORDS = {"classic", "classical", "standard", "normal", "regular", "ordinary", "plain", "vanilla", "usual"}
CLASSIC_WORDS |= {"traditional", "basic", "default", "original", "sudoku", "9x9", "3x3", "rules", "apply"}
CLASSIC_WORDS |= {"easy", "medium", "hard", "expert"}
NOTHING = {"", "none", "null", "nan", "na", "n/a", "false", "no", "0", "0.0", "[]", "{}"}

# This key holds one further rule, so it passes only if its value is NOTHING.
RULE_KEY = re.compile(
    r"(?:is|has|killer)?_?(?:cage|zone|thermo|thermometer|arrow|kropki|killer|jigsaw|windoku|diagonal[+-]?"
    r"|anti_?k(?:night|ing)|non_?consecutive|extra_?region)s?|regions|inequalities",
    re.IGNORECASE,
)
# This key may be about anything, as in `type: train`, so it passes unless its value has a variant's name in it.
TYPE_KEY = re.compile(r"(?:kind|type|task|tag|category|(?:game[_ ]?)?mode)s?", re.IGNORECASE)
VARIANT_NAME = re.compile(
    r"killer|jigsaw|squiggly|irregular|nonomino|chaos|diagonal|windoku|hyper|disjoint|asterisk|argyle|girandola"
    r"|thermo|kropki|sandwich|samurai|arrow|consecutive|renban|whisper|palindrome|skyscraper|miracle|variant"
    r"|greater.?than|odd.?even|even.?odd|cent(?:er|re).?dot|anti.?k(?:night|ing)|kakuro|kenken|futoshiki"
    r"|sudoku.?x(?![a-z])|(?<![a-z])x.?sudoku|^xv?$|ipuz\.org/sudoku/\w+|colou?rsudoku",
    re.IGNORECASE,
)

NAMING_KEYS = ("constraint", "rule", "kind", "type", "name")  # the first that an object has says what it is
SPELLINGS = {"kropki": "difference", "xv": "x", "littlekillersum": "little-killer"}  # that the table of kinds lacks
# Names in the table of kinds that other data has as keys too, as in `{"x": [1, 2]}`.
EVERYDAY_KEYS = {"x", "v", "sum", "ratio", "difference", "maximum", "minimum", "candidate", "pair", "drawing"}
OBJECTS_AS_TEXT = re.compile(r"""\[?\s*\{\s*["']""")  # as a table's field has them

LINK = re.compile(r"https?://\S+")
PACKED_PART = re.compile(r"[\w+%]{41,}")  # of a link, which may spell any word by chance


def refusal(kind: str) -> Fault:
    way_out = "write them after the grid, each starting with @"
    return Fault(f"this is a variant ({kind}), whose rules are not in a form that can be read; {way_out}")


def fault_of_link(text: str) -> Fault | None:
    for link in LINK.findall(text):
        can_hold_puzzle = len(link) > 81
        if can_hold_puzzle and (found := VARIANT_NAME.search(PACKED_PART.sub("", link))):
            return refusal(found[0])
    return None


def unread_rules_fault(key: str, value: object, own: Rules = (), named: Rules | None = None) -> Fault | None:
    """The fault of a puzzle beside this key and value, if they may state a rule that it would not be judged by.

    `own` are the puzzle's rules, and `named` those of `--rules`. That option says what any words mean, but a row that
    names a kind of rule by our own name for it must have that rule.
    """
    for sign, text in () if named == () else _signs_of_rules(key.strip(), value):
        if not _is_accounted_for(text, own, named or ()):
            return Fault(
                f"this may be a variant: {sign}, which is not read as a rule. "
                "Name its rules with --rules or after its grid, or give --rules classic if that adds none"
            )
    return None


def is_key_of_rules(key: str) -> bool:
    return any(pattern.fullmatch(key.strip()) for pattern in (RULES_KEY, VARIANT_KEY, RULE_KEY, TYPE_KEY))


def could_hold_rules(key: str, value: object) -> bool:
    """Whether another value like this one, under the same key, could state a rule."""
    if is_key_of_rules(key) or _is_key_of_kind(key, value) or _is_typed_rule(value):
        return True
    inner = (pair for members in objects_in(value) for pair in members.items())
    return any(name in (*NAMING_KEYS, "cells") or could_hold_rules(str(name), one) for name, one in inner)


def objects_in(value: object) -> Iterator[dict[str, object]]:
    """The outermost objects in a value, but for the messages of a chat."""
    if isinstance(value, str) and OBJECTS_AS_TEXT.match(value):
        with suppress(PuzzleError):
            value = parse(value)
    if isinstance(value, dict):
        yield value
    elif isinstance(value, list) and not is_chat(value):
        for item in value:
            if isinstance(item, list | dict):
                yield from objects_in(item)


def _signs_of_rules(key: str, value: object) -> Iterator[tuple[str, str]]:
    """Each sign in words, and the text that would have to name the puzzle's own rules for it to be harmless."""
    if RULES_KEY.fullmatch(key) or VARIANT_KEY.fullmatch(key) or _is_typed_rule(value):
        if not _says_classic(value):
            yield f"its {key!r} is {shortened(str(value))!r}", str(value)
    elif RULE_KEY.fullmatch(key) or _is_key_of_kind(key, value):
        if not _is_nothing(value):
            yield f"it has {key!r}", key if str(value).lower() in ("true", "yes", "1", "1.0") else ""
    elif TYPE_KEY.fullmatch(key) and VARIANT_NAME.search(str(value).strip()):
        yield f"its {key!r} is {shortened(str(value))!r}", str(value)
    else:
        for members in objects_in(value):
            if kind := _kind_of_object(members):
                yield f"its {key!r} has {shortened(kind)!r}", ""
            for inner_key, inner in members.items():
                yield from _signs_of_rules(str(inner_key).strip(), inner)


def _kind_of_object(members: dict[str, object]) -> str | None:
    """The word by which an object says that it is a rule: `{"type": "thermo"}` or `{"cells": [...], "sum": 9}`."""
    said = next((members[name] for name in NAMING_KEYS if name in members), None)
    if isinstance(said, str) and _kind_named(said):
        return said
    return "sum" if "sum" in members and "cells" in members else None


def _is_typed_rule(value: object) -> bool:
    return isinstance(value, str) and value.lstrip().startswith("@") and names_a_rule(value.lstrip())


def _is_nothing(value: object) -> bool:
    return str(value).strip().lower() in NOTHING


def _says_classic(value: object) -> bool:
    if isinstance(value, dict):  # such as {"diagonal": false}
        return all(map(_says_classic, value.values()))
    return _is_nothing(value) or CLASSIC_WORDS.issuperset(re.findall(r"""[^\s.,;!_'"()[\]-]+""", str(value).lower()))


def _is_key_of_kind(key: str, value: object) -> bool:
    could_be_rule = value is True or (isinstance(value, list) and not is_chat(value))
    return could_be_rule and _letters(key) not in EVERYDAY_KEYS and _kind_named(key) is not None


def _kind_named(text: str) -> str | None:
    return _kinds_by_name().get(_letters(text))


def _letters(name: str) -> str:
    """What `Killer Cages`, `killercage` and `killer_cage` share, or `renban` and `RenbanLine`."""
    return re.sub(r"[^a-z]|sudoku|line", "", name.lower()).removesuffix("s")


@cache
def _kinds_by_name() -> dict[str, str]:
    from sudoku.variants.kinds import TABLE  # here, so that a plain table loads none of it

    spellings = {kind.name: (kind.noun, *kind.aliases, kind.fpuzzles, kind.iss) for kind in TABLE}
    others = {_letters(spelling): name for name in spellings for spelling in spellings[name] if spelling}
    return others | SPELLINGS | {_letters(name): name for name in spellings}


def _is_accounted_for(text: str, own: Rules, named: Rules) -> bool:
    """Rules and the names of kinds must be among those that apply. Any other words need `--rules`."""
    from sudoku.variants.formats.text import read_rules

    rules = own + named
    if not rules:
        return False
    if text.lstrip().startswith("@"):
        with suppress(PuzzleError):
            return set(read_rules(text)) <= set(rules)
        return bool(named)
    kinds = {"diagonal" if _letters(name) == "x" else _kind_named(name) for name in re.split("[,+]", text)}
    return bool(named) if None in kinds else kinds <= {rule.kind for rule in rules}
