"""Input that says it is a variant. Solved by the classic rules alone, it would get a grid that breaks its own."""

import re
from collections.abc import Mapping

from sudoku.batch import Fault

VARIANT_NAME = re.compile(
    r"killer|jigsaw|squiggly|irregular|diagonal|windoku|hyper|thermo|kropki|sandwich|samurai|arrow|consecutive"
    r"|anti.?k(?:night|ing)|sudoku.?x(?![a-z])|(?<![a-z])x.?sudoku|ipuz\.org/sudoku/\w+|colou?rsudoku",
    re.IGNORECASE,
)
# Keys whose value is the kind of puzzle, and keys that hold a further rule.
KIND_KEY = re.compile(r"(?:(?:puzzle|sudoku|game)[_ ]?)?(?:kind|type|variant|mode)s?", re.IGNORECASE)
RULE_KEY = re.compile(
    r"(?:is|has|killer)?_?(?:cage|zone|thermo|thermometer|arrow|kropki|killer|jigsaw|windoku|diagonal[+-]?"
    r"|anti_?k(?:night|ing)|non_?consecutive|extra_?region)s?",
    re.IGNORECASE,
)
NO_RULE = {"", "none", "null", "nan", "false", "no", "0", "[]", "{}"}
LINK = re.compile(r"https?://\S+")


def variant(kind: str) -> Fault:
    return Fault(f"this is a variant ({kind}), and only classic Sudoku is supported")


def variant_of_link(text: str) -> Fault | None:
    for link in LINK.findall(text):
        # A link that packs a puzzle is long, and the packed part may spell any word by chance.
        if len(link) > 81 and (found := VARIANT_NAME.search(re.sub(r"[\w+%]{41,}", "", link))):
            return variant(found[0])
    return None


def variant_declared(key: str, value: object) -> Fault | None:
    if RULE_KEY.fullmatch(key):
        return variant(f"it has {key!r}") if str(value).lower() not in NO_RULE else None
    found = KIND_KEY.fullmatch(key) and VARIANT_NAME.search(str(value))
    return variant(found[0]) if found else None


def variant_of_object(members: Mapping[str, object]) -> Fault | None:
    return next(filter(None, map(variant_declared, members, members.values())), None)
