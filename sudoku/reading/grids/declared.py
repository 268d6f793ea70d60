"""Input that says it is a variant. Solved by the classic rules alone, it would get a grid that breaks its own."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeAlias

from sudoku.batch import Fault
from sudoku.grid import PuzzleError
from sudoku.reading.grids.variants import names_a_rule, split_at_rules
from sudoku.variants.rule import Rule

Rules: TypeAlias = tuple[Rule, ...]

# A key that holds a further rule. It passes only if it holds nothing.
RULE_KEY = re.compile(
    r"(?:is|has|killer)?_?(?:cage|zone|thermo|thermometer|arrow|kropki|killer|jigsaw|windoku|diagonal[+-]?"
    r"|anti_?k(?:night|ing)|non_?consecutive|extra_?region)s?|regions",
    re.IGNORECASE,
)
NO_RULE = {"", "none", "null", "nan", "false", "no", "0", "[]", "{}"}
YES = {"true", "yes", "1"}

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


def refusal(kind: str) -> Fault:
    way_out = "write them after the grid, each starting with @, or name them with --rules"
    return Fault(f"this is a variant ({kind}), whose rules are not in a form that can be read; {way_out}")


def fault_of_link(text: str) -> Fault | None:
    for link in LINK.findall(text):
        can_hold_puzzle = len(link) > 81
        if can_hold_puzzle and (found := VARIANT_NAME.search(PACKED_PART.sub("", link))):
            return refusal(found[0])
    return None


def may_declare_variant(key: str) -> bool:
    return any(pattern.fullmatch(key.strip()) for pattern in (RULE_KEY, VARIANT_KEY, GENERAL_KEY))


def unread_rules_fault(key: str, value: object, own: Rules = (), added: Rules = ()) -> Fault | None:
    """The fault of a key and value that declare rules beyond the puzzle's `own` and those `added` by `--rules`."""
    key = key.strip()
    declared = _what_is_declared(key, value)
    if declared is None:
        return None
    return None if (own or added) and _is_applied(key, str(value), own, added) else refusal(declared)


def fault_of_object(members: Mapping[str, object], added: Rules = ()) -> Fault | None:
    return next(filter(None, (unread_rules_fault(key, value, (), added) for key, value in members.items())), None)


def _what_is_declared(key: str, value: object) -> str | None:
    if RULE_KEY.fullmatch(key):
        return None if str(value).strip().lower() in NO_RULE else f"it has {key!r}"
    if VARIANT_KEY.fullmatch(key):
        is_classic = CLASSIC_WORDS.issuperset(re.findall(r"[^\W_]+", str(value).lower()))
        return None if is_classic else f"its {key!r} is {str(value)[:40]!r}, and not 'classic'"
    if not GENERAL_KEY.fullmatch(key):
        return None
    if isinstance(value, dict):  # such as {"diagonal": false}, whose keys alone declare nothing
        inner = (_what_is_declared(str(name).strip(), member) for name, member in value.items())
        return next(filter(None, inner), None) or _what_is_declared(key, list(value.values()))
    _, typed_rules = split_at_rules(str(value))
    if typed_rules and names_a_rule(typed_rules):
        return f"its {key!r} is {typed_rules[:40]!r}"
    found = VARIANT_NAME.search(str(value).strip())
    return found[0] if found else None


def _is_applied(key: str, value: str, own: Rules, added: Rules) -> bool:
    """Whether what is declared is among the rules. A name that we do not know may describe a puzzle's own."""
    from sudoku.variants.formats.text import NAMES, plain, read_rules, rules_named

    applied = {*own, *added}
    with suppress(PuzzleError):
        if RULE_KEY.fullmatch(key):
            return value.strip().lower() in YES and applied >= set(rules_named(key))
        return applied >= set(read_rules(value) if value.lstrip().startswith("@") else rules_named(value))
    if RULE_KEY.fullmatch(key) or "@" in value:
        return False
    is_one_letter = len(value.strip()) == 1  # `X` is a kind of rule, and also a name for both diagonals
    kind = None if is_one_letter else NAMES.get(plain(value.strip()))
    return bool(own) and (kind is None or any(rule.kind == kind for rule in own))
