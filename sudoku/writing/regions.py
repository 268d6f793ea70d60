"""A variant in a terminal: its grid, with the walls of its regions and cages, and under that its rules."""

from sudoku.report import Drawing
from sudoku.variants.formats.text import rule_as_text
from sudoku.variants.rule import Rule
from sudoku.writing.boxed import DIM, cell_texts, coloured
from sudoku.writing.frame import Frame

RULES_WIDTH = 79  # characters on a line of rules, unless one rule is longer


def draw_variant(drawing: Drawing, colour: bool, with_labels: bool = False) -> str:
    texts = cell_texts(drawing.givens, drawing.shown, drawing.marked, colour)
    return with_rules(Frame.of_rules(drawing.rules, with_labels=with_labels).draw(texts), drawing.rules, colour)


def with_rules(grid: str, rules: tuple[Rule, ...], colour: bool) -> str:
    """No frame shows every kind of rule, so only these lines make a grid read back as the same puzzle."""
    return "\n".join([grid, *(coloured(line, DIM, colour) for line in lines_of_rules(rules))])


def lines_of_rules(rules: tuple[Rule, ...]) -> list[str]:
    lines: list[str] = []
    for text in map(rule_as_text, rules):
        if lines and len(lines[-1]) + 1 + len(text) <= RULES_WIDTH:
            lines[-1] += f" {text}"
        else:
            lines.append(text)
    return lines
