"""A variant that takes several lines of pasted text: a paragraph of rules, or an ISS string.

Each function is given the line just taken, and takes the others that belong with it.
"""

import re
from itertools import islice

from sudoku.batch import Fault, Reading
from sudoku.puzzle import Puzzle
from sudoku.reading.grids.cells import as_typed
from sudoku.reading.grids.line import LineKind, classify, grid_before_rules
from sudoku.reading.grids.variants import foreign_puzzle, names_a_rule, opens_variant, with_rules
from sudoku.reading.source import Lines

MOST_LINES = 2000  # of one paragraph
LONGEST_MAP = 4000  # characters, past which no more lines are taken to belong to a map that is being skipped
MORE_ARGUMENTS = re.compile(
    r"""\s*(?: (?:\d+\s+)?r\dc\d                                 # more cells
             | \w{1,3}\s*[=:]\s*(?:\d+|\?)(?!\S*\s+[a-z]{3})    # a cage's total, and not a title such as `No: 12 hard`
             | (?:totals|sums)\s*: )""",
    re.IGNORECASE | re.VERBOSE,
)
MAP_NAME = r"@(?:cages|regions|jigsaw|killer(?![ \t]+(?:\d+\b|r\d|cage)))\b"
MAP_RULE = re.compile(rf"{MAP_NAME}[^@]*$", re.IGNORECASE)
AWAITS_MAP = re.compile(rf"{MAP_NAME}\W*$", re.IGNORECASE)
NAMED_CELL = re.compile(r"\br\dc\d", re.IGNORECASE)
ISS_ITEM = re.compile(r"\s*\.[A-Z~]")

UNTIED = Fault(
    "it is unclear whether these rules belong to the grid before them; put them on its line, or right under its nine "
    "rows; or, if they stand alone, put a title above them"
)
RULES_FIRST = Fault("rules must come after their grid")
TOO_LONG = Fault(f"these rules take more than the limit of {MOST_LINES:,} lines; put several rules on each line")


def read_paragraph(grid: Reading | None, rules: str, lines: Lines, *, is_on_grids_line: bool) -> Reading:
    """The puzzle whose rules start with `rules`. Whole rules on their grid's own line wait for no other line."""
    puzzle = with_rules(grid, rules)
    has_unfinished_map = MAP_RULE.search(rules) and isinstance(puzzle, Fault)
    if is_on_grids_line and not has_unfinished_map:
        return puzzle
    if grid is None and is_whole_killer(puzzle) and not _is_followed_by_other_rules(lines):
        return puzzle
    taken = 0
    for number, text in enumerate(map(as_typed, lines.ahead()), 1):
        if not _goes_on(rules, text, follows_gap=number > taken + 1):
            break
        if text.strip():
            rules, taken = f"{rules}\n{text}", number
        if taken >= MOST_LINES:
            lines.drop(taken)
            _skip_rest(rules, lines)
            return TOO_LONG
    lines.drop(taken)
    return with_rules(grid, rules)


def read_rules_under_only_grid(grid: Reading, lines: Lines) -> Reading | None:
    """The variant, if rules stand right under this one-line grid and no other grid follows that they could belong to.

    Otherwise no line is taken.
    """
    if not isinstance(grid, Puzzle) or grid.rules:
        return None
    if not next(lines.ahead(), "").lstrip().startswith("@"):
        return None
    rest = list(islice(lines.ahead(), MOST_LINES + 1))
    if len(rest) > MOST_LINES or is_whole_killer(with_rules(None, as_typed(rest[0]))):
        return None
    trial = Lines(iter(["".join(f"{text}\n" for text in rest)]))
    puzzle = read_paragraph(grid, as_typed(trial.take()), trial, is_on_grids_line=False)
    if is_whole_killer(puzzle) or any(map(_has_cells, trial.ahead())):
        return None
    lines.drop(trial.number)
    return puzzle


def _has_cells(text: str) -> bool:
    line = classify(as_typed(text))
    return bool(line.grids or line.cells or (line.kind is LineKind.RULES and grid_before_rules(line)))


def _skip_rest(rules: str, lines: Lines) -> None:
    """Drop what is left of a paragraph. Only its latest rule is remembered, so that each line costs the same."""
    while (text := as_typed(next(lines.ahead(), ""))).strip():
        latest = rules[rules.rfind("@") :] if "@" in rules else ""
        if len(latest) > LONGEST_MAP:
            latest = ""
        if not _goes_on(latest, text, follows_gap=False):
            return
        rules = f"{latest}\n{text}"
        lines.drop(1)


def is_whole_killer(puzzle: Reading) -> bool:
    """Whether cages cover every cell, so that the rules need no grid and no more cages can follow."""
    return (
        isinstance(puzzle, Puzzle)
        and len({c for rule in puzzle.rules if rule.kind == "cage" for c in rule.cells}) == 81
    )


def _is_followed_by_other_rules(lines: Lines) -> bool:
    """In a file that has a killer on each line, the next line starts with cages again."""
    text = next(lines.ahead(), "").lstrip()
    return text.startswith("@") and not is_whole_killer(with_rules(None, as_typed(text)))


def _goes_on(rules: str, text: str, *, follows_gap: bool) -> bool:
    """Whether a line belongs with the rules so far. Only a map may have an empty line inside it, or after it."""
    is_rule_line = text.lstrip().startswith("@")
    if is_rule_line and _is_second_map(rules, text):
        return False
    if not follows_gap and (
        is_rule_line or _lacks_its_sign(text) or MORE_ARGUMENTS.match(text) or classify(text).kind is LineKind.COMMENT
    ):
        return True
    if not MAP_RULE.search(rules) or is_rule_line or opens_variant(text):
        return False
    if not text.strip():
        return not follows_gap and _is_unfinished(rules)
    line = classify(text)
    if line.kind is LineKind.DIVIDER:
        return not follows_gap  # the frame of the map
    is_whole_grid = line.grids and len(text) >= 81 and not AWAITS_MAP.search(rules)
    is_next_puzzle = (line.kind is LineKind.RULES or is_whole_grid) and not MORE_ARGUMENTS.match(text)
    return not is_next_puzzle and _is_unfinished(rules)


def _is_second_map(rules: str, text: str) -> bool:
    """No puzzle has two maps of a kind, so this one starts the next."""
    name = re.match(MAP_NAME, text.lstrip(), re.IGNORECASE)
    return name is not None and name[0].lower() in map(str.lower, re.findall(MAP_NAME, rules, re.IGNORECASE))


def _lacks_its_sign(text: str) -> bool:
    """Whether a line is a rule but for its `@`. It is taken, so that it is reported and not skipped as a title."""
    return NAMED_CELL.search(text) is not None and names_a_rule("@" + text.strip())


def _is_unfinished(rules: str) -> bool:
    return isinstance(with_rules(None, rules), Fault)


def read_iss_string(text: str, lines: Lines) -> Reading:
    """A string goes on over the lines under it if they are indented, or if it is written an item to a line."""
    is_one_item = text.strip().rstrip(".").count(".") == 1
    parts, taken = [text], 0
    for number, more in enumerate(lines.ahead(), 1):
        if more.lstrip().startswith("#"):
            continue
        is_indented = more[:1].isspace() and (ISS_ITEM.match(more) or more.lstrip().startswith("~"))
        are_two_classic_puzzles = number == 1 and text.startswith(".~") and more.startswith(".~")
        if not is_indented and not (is_one_item and ISS_ITEM.match(more) and not are_two_classic_puzzles):
            break
        parts.append(more)
        taken = number
    lines.drop(taken)
    return foreign_puzzle("\n".join(parts)) or Fault("this is not a whole ISS string")
