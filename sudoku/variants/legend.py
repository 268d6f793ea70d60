"""A puzzle's rules in words for a player: what each mark means, and then each rule that no mark shows in full."""

from collections.abc import Collection, Mapping, Sequence

from sudoku.variants.kinds import KINDS, SINGLE_CELL_KINDS
from sudoku.variants.layout import mark_of
from sudoku.variants.looks import DOT_MARKS, OUTSIDE_MARKS, Mark
from sudoku.variants.rule import Rule
from sudoku.variants.statements import named
from sudoku.words import listed

# What the words call the numbers that a mark shows for itself.
SHOWN_NUMBERS = dict.fromkeys(OUTSIDE_MARKS, "the number") | {
    Mark.CORNER_CIRCLE: "the digits shown",
    Mark.SMALL_DIGITS: "those shown",
}


def legend(marked: Sequence[Rule], stated: Collection[Rule], tags: Mapping[Rule, str]) -> list[str]:
    """The sentences. A rule that is marked but hard to make out is in both lists. `tags` are written on the marks."""
    alike: dict[tuple[str, str], list[Rule]] = {}
    for rule in marked:
        shown = SHOWN_NUMBERS.get(mark) if (mark := mark_of(rule)) else None
        alike.setdefault((rule.kind, _words(rule, shown)), []).append(rule)
    sentences = [f"{_name(rules)}{_how_to_tell(rules, tags)}: {words}." for (_, words), rules in alike.items()]
    return sentences + _statements(stated)


def has_our_colours(rules: Sequence[Rule]) -> bool:
    """Whether a rule is told from others by a colour that we choose. A grey thermometer is known by its shape."""
    looks = [KINDS[rule.kind].look for rule in rules]
    return any(look.colour and (look.colour != "grey" or look.mark is Mark.LINE) for look in looks)


def dot_number(dot: Rule) -> str:
    """What is written in a dot: nothing, if it has the usual difference or ratio."""
    return "" if dot.numbers == (KINDS[dot.kind].numbers.default,) else str(dot.numbers[0])


def _statements(stated: Collection[Rule]) -> list[str]:
    """Rules that differ only in their cells share a sentence."""
    alike: dict[tuple[str, str], list[Rule]] = {}
    for rule in stated:
        has_statement = KINDS[rule.kind].look.statement is not None
        alike.setdefault((rule.kind, "" if has_statement else _words(rule)), []).append(rule)
    sentences = []
    for (kind, words), rules in alike.items():
        if statement := KINDS[kind].look.statement:
            sentences.append(f"{_name(rules)}: {'; '.join(map(statement, rules))}.")
        elif rules[0].cells:
            places = "; ".join(named(rule.cells) for rule in rules)
            sentences.append(f"{_name(rules)} at {places}: {words}.")
        else:
            sentences.append(f"{_name(rules)}: {words}.")
    return sentences


def _words(rule: Rule, numbers: str | None = None) -> str:
    return KINDS[rule.kind].look.words.format(numbers=numbers or ", ".join(map(str, rule.numbers)))


def _name(rules: list[Rule]) -> str:
    """Of some rules of one kind."""
    first = rules[0]
    noun = KINDS[first.kind].noun
    is_plural = len(rules) > 1 or (first.kind in SINGLE_CELL_KINDS and len(first.cells) > 1)
    return noun[0].upper() + noun[1:] + ("s" if is_plural else "")


def _how_to_tell(rules: list[Rule], tags: Mapping[Rule, str]) -> str:
    """Such as " (green, marked a)"."""
    look = KINDS[rules[0].kind].look
    signs = [sign for sign in (look.colour, look.seen_as) if sign]
    written = sorted({tags[rule] for rule in rules if rule in tags})
    if look.mark in DOT_MARKS and dot_number(rules[0]):
        written = [dot_number(rules[0])]
    if written and look.mark in (Mark.WALLS, Mark.CAGE):
        signs.append("pieces with the same letter belong together")
    elif written:
        signs.append(f"marked {listed(written)}")
    return f" ({', '.join(signs)})" if signs else ""
