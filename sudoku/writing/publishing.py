"""What goes out beside a puzzle in a link or on a page: its title, its author, and any rules in words that hold."""

from collections.abc import Sequence
from typing import NamedTuple

from sudoku.grid import Cells
from sudoku.variants.rule import Blurb, Rule

IN_PLACE_OF_BOXES = {"regions", "no-boxes"}


class Publishing(NamedTuple):
    """What the user asked for. A title or an author of None is the input's own, and an empty one is left out."""

    title: str | None = None
    author: str | None = None
    with_solution: bool = False

    def blurb_for(self, blurb: Blurb, givens: Cells, rules: Sequence[Rule]) -> Blurb:
        """The blurb of an input, for the puzzle that a command has made of it."""
        return blurb._replace(
            title=blurb.title if self.title is None else self.title,
            author=blurb.author if self.author is None else self.author,
            words="" if why_words_fail(blurb, givens, rules) else blurb.words,
        )


def why_words_fail(blurb: Blurb, givens: Cells, rules: Sequence[Rule]) -> str:
    """What has made the rules in words untrue of this puzzle, if anything has. A further rule leaves them true."""
    if not blurb.words:
        return ""
    before, now = set(enumerate(blurb.givens)), set(enumerate(givens))
    if any(digit for _, digit in before - now) and any(digit for _, digit in now - before):
        return "the grid was rearranged"
    kinds_before, kinds_now = _kinds(blurb.rules), _kinds(rules)
    if kinds_before - kinds_now:
        return "no clue of one of its kinds is left"
    return "its boxes are gone" if (kinds_now - kinds_before) & IN_PLACE_OF_BOXES else ""


def remark_on_words(blurb: Blurb, givens: Cells, rules: Sequence[Rule]) -> str:
    """What the user should know of the rules in words that go out with this puzzle, or do not."""
    if reason := why_words_fail(blurb, givens, rules):
        return f"a puzzle's rules in words were left out, since {reason}"
    has_lost_a_clue = any(rule.cells for rule in set(blurb.rules).difference(rules))
    return "clues were removed, so check that the rules in words still hold" if blurb.words and has_lost_a_clue else ""


def _kinds(rules: Sequence[Rule]) -> set[str]:
    """One diagonal and both count as a kind, since adding the second replaces the rule of the first."""
    return {rule.kind.split()[0] for rule in rules}
