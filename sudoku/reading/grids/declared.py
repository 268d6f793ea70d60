"""Input that says it is a variant. Solved by the classic rules alone, it would get a grid that breaks its own."""

import re
from collections.abc import Mapping

from sudoku.batch import Fault

# A key that holds a further rule. It passes only if it holds nothing.
RULE_KEY = re.compile(
    r"(?:is|has|killer)?_?(?:cage|zone|thermo|thermometer|arrow|kropki|killer|jigsaw|windoku|diagonal[+-]?"
    r"|anti_?k(?:night|ing)|non_?consecutive|extra_?region)s?",
    re.IGNORECASE,
)
NO_RULE = {"", "none", "null", "nan", "false", "no", "0", "[]", "{}"}

# A key that says which kind of Sudoku this is. It passes only if every word of its value is known to be classic.
VARIANT_KEY = re.compile(
    r"(?:(?:is|puzzle|sudoku|game)[-_ ]?)?(?:variant|variation)s?(?:[-_ ]?(?:name|type))?"
    r"|(?:puzzle|sudoku|game)[-_ ]?(?:kind|type)",
    re.IGNORECASE,
)
CLASSIC_WORDS = NO_RULE | {"n", "a", "na", "sudoku", "9x9", "3x3", "easy", "medium", "hard", "expert"}
CLASSIC_WORDS |= {"classic", "classical", "standard", "normal", "regular", "ordinary", "plain", "vanilla"}
CLASSIC_WORDS |= {"traditional", "basic", "default", "original"}

# A key that may be about anything, as `type` is in `type: train`. It passes unless its value names a variant.
GENERAL_KEY = re.compile(r"(?:kind|type|(?:game[_ ]?)?mode|rule|rule_?set|constraint)s?", re.IGNORECASE)
VARIANT_NAME = re.compile(
    r"killer|jigsaw|squiggly|irregular|nonomino|chaos|diagonal|windoku|hyper|disjoint|asterisk|argyle|girandola"
    r"|thermo|kropki|sandwich|samurai|arrow|consecutive|renban|whisper|palindrome|skyscraper|miracle|variant"
    r"|greater.?than|odd.?even|even.?odd|cent(?:er|re).?dot|anti.?k(?:night|ing)|kakuro|kenken|futoshiki"
    r"|sudoku.?x(?![a-z])|(?<![a-z])x.?sudoku|^xv?$|ipuz\.org/sudoku/\w+|colou?rsudoku",
    re.IGNORECASE,
)

LINK = re.compile(r"https?://\S+")
PACKED_PART = re.compile(r"[\w+%]{41,}")  # of a link, which may spell any word by chance


def variant(kind: str) -> Fault:
    return Fault(f"this is a variant ({kind}), and only classic Sudoku is supported")


def variant_of_link(text: str) -> Fault | None:
    for link in LINK.findall(text):
        can_hold_puzzle = len(link) > 81
        if can_hold_puzzle and (found := VARIANT_NAME.search(PACKED_PART.sub("", link))):
            return variant(found[0])
    return None


def may_declare_variant(key: str) -> bool:
    return any(pattern.fullmatch(key.strip()) for pattern in (RULE_KEY, VARIANT_KEY, GENERAL_KEY))


def variant_declared(key: str, value: object) -> Fault | None:
    key = key.strip()
    if RULE_KEY.fullmatch(key):
        return None if str(value).strip().lower() in NO_RULE else variant(f"it has {key!r}")
    if VARIANT_KEY.fullmatch(key):
        is_classic = CLASSIC_WORDS.issuperset(re.findall(r"[^\W_]+", str(value).lower()))
        return None if is_classic else variant(f"its {key!r} is {str(value)[:40]!r}, and not 'classic'")
    if not GENERAL_KEY.fullmatch(key):
        return None
    if isinstance(value, dict):  # such as {"diagonal": false}, whose keys alone declare nothing
        return variant_of_object(value) or variant_declared(key, list(value.values()))
    found = VARIANT_NAME.search(str(value).strip())
    return variant(found[0]) if found else None


def variant_of_object(members: Mapping[str, object]) -> Fault | None:
    return next(filter(None, map(variant_declared, members, members.values())), None)
