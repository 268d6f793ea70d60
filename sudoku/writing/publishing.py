"""What goes out beside a puzzle in a link or on a page: its title, its author, and any rules in words that hold."""

from collections.abc import Sequence
from typing import NamedTuple

from sudoku.grid import Cells
from sudoku.variants.rule import OUR_COLOURS, Blurb, Rule

IN_PLACE_OF_BOXES = {"regions", "no-boxes"}
FOG_LEFT_OUT = "a puzzle's fog was left out, so all its clues show from the start"
RECOLOURED = "lines were redrawn in our colours, so check any colours that the rules in words name"
SOLUTION_LEFT_OUT = "a puzzle's stored solution was left out; --format link --with-solution stores one"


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

    def blurb_for_page(self, blurb: Blurb, givens: Cells, rules: Sequence[Rule]) -> Blurb:
        """The same, with a warning after words that may name other colours than the page has."""
        blurb = self.blurb_for(blurb, givens, rules)
        return blurb._replace(words=f"{blurb.words}\n{OUR_COLOURS}") if _is_recoloured(blurb, givens, rules) else blurb


def remarks_on(blurb: Blurb, givens: Cells, rules: Sequence[Rule]) -> list[str]:
    """What the user should know of a link or a page that is made of this puzzle."""
    remarks = [remark_on_words(blurb, givens, rules), FOG_LEFT_OUT if blurb.had_fog else ""]
    remarks.append(RECOLOURED if _is_recoloured(blurb, givens, rules) else "")
    return list(filter(None, remarks))


def _is_recoloured(blurb: Blurb, givens: Cells, rules: Sequence[Rule]) -> bool:
    """Whether a setter's words go out beside lines in our colours."""
    if not (blurb.words and rules) or why_words_fail(blurb, givens, rules):
        return False
    from sudoku.variants.legend import has_our_colours  # here, so that a classic puzzle loads none of it

    return has_our_colours(rules)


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
