"""Our own text form. Each rule is `@`, a name, any numbers, and any cells: `@diagonal @cage 15 r1c2 r1c3`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from sudoku.geometry import CellList
from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.variants.arguments import DIGITS
from sudoku.variants.formats.maps import MiscopiedMap, read_cages, read_regions
from sudoku.variants.formats.pieces import ROWS_AND_COLUMNS, cells_named, is_number, quoted
from sudoku.variants.groupings import straight_line
from sudoku.variants.kinds import KINDS, NO_CELLS, TABLE, combined, make_rule
from sudoku.variants.rule import DRAWINGS, Rule
from sudoku.words import listed

COMMENT = re.compile(r"(?<!\S)(?:#|//).*")
RULE_START = re.compile(r"(?<![^\s,;])@")
# The second word may belong to the name, as in `@diagonal up` or `@anti knight`.
NAME = re.compile(r"(?P<first>[^\s,;:]*)(?:[ \t]+(?P<second>[A-Za-z]+)(?![^\s,;:]))?")
WORD = re.compile(r"[^\s,;]+")
CLASSIC = "classic"
REGION_LETTERS = "abcdefghi"
OUTSIDE_CLUES = {"little-killer", "sandwich", "x-sum", "skyscraper"}  # written by the ends of their lines


def plain(name: str) -> str:
    """A name without what people vary: its case, and what stands between its words."""
    return re.sub(r"(?<=\w)[-_ ](?=\w)", "", name.lower())


NAMES = {plain(name): kind.name for kind in TABLE for name in (kind.name, *kind.aliases)} | {"cages": "cages"}
WHOLE_GRID_NAMES = [
    kind.name for kind in TABLE if kind.cells == NO_CELLS and kind.name not in ("regions", DRAWINGS.kind)
]


def read_rules(text: str) -> tuple[Rule, ...]:
    """The rules in a text that starts at its first `@`. It may span lines, and `#` starts a comment."""
    before, *items = RULE_START.split(COMMENT.sub("", text))
    if before.strip():
        raise PuzzleError(f"a rule starts with @, and {quoted(before.strip())} does not")
    rules: list[Rule] = []
    miscopied = None
    for item in items:
        try:
            rules += read_rule(item)
        except MiscopiedMap as error:  # read on, since a repair of the map must obey the other rules too
            rules += error.rules
            miscopied = miscopied or error
    if miscopied:
        miscopied.rules = combined(rules)
        raise miscopied
    return combined(rules)


def read_rule(item: str) -> list[Rule]:
    name, rest = split_name(item)
    if name == "cages" or (name == "cage" and "=" in rest):  # `@killer` may head a map too
        return read_cages(rest)
    if name == "regions":
        return [read_regions(rest)]
    numbers: list[int] = []
    cells: list[int] = []
    for word in WORD.findall(rest):
        if not is_number(word):
            more = read_cells(word, name)
            is_joined_on = "-" in word and cells[-1:] == [more[0]]  # as in `r1c1-r1c3 r1c3-r3c3`
            cells += more[1:] if is_joined_on else more
        elif cells:
            raise PuzzleError(f"@{name} has {word} after its cells, but any numbers come first")
        elif KINDS[name].numbers == DIGITS and word.isdigit():
            numbers += map(int, word)
        else:
            numbers.append(int(word))
    return [make_rule(name, tuple(numbers), tuple(cells))]


def split_name(item: str) -> tuple[str, str]:
    """A rule's name as the table has it, and its arguments."""
    found = NAME.match(item)
    assert found  # the pattern matches an empty name too
    if found["second"] and plain(found[0]) in NAMES:
        return NAMES[plain(found[0])], item[found.end() :].removeprefix(":")
    name = found["first"]
    if plain(name) in NAMES:
        return NAMES[plain(name)], item[len(name) :].removeprefix(":")
    likely = get_close_matches(plain(name), NAMES, n=1)
    advice = f"did you mean @{NAMES[likely[0]]}?" if likely else "if it is a remark, put # before it"
    raise PuzzleError(f"{quoted('@' + name)} is not a rule: {advice}")


def read_cells(word: str, name: str) -> CellList:
    """A cell, a whole row or column (`r3`, `c3`), or a straight line by its ends (`r1c3-r3c1`)."""
    if plain(word) in NAMES:
        raise PuzzleError(f"{quoted(word)} needs an @ before it, as each rule does")
    if word.upper() in ROWS_AND_COLUMNS:
        return ROWS_AND_COLUMNS[word.upper()]
    try:
        first, *corners = cells_named(word.split("-"))
    except PuzzleError:
        raise PuzzleError(f"@{name} has {quoted(word)}, which is not a number or a cell from r1c1 to r9c9") from None
    cells = [first]
    for corner in corners:
        line = straight_line(cells[-1], corner)
        if not line:
            raise PuzzleError(f"@{name} has {quoted(word)}, whose ends share no row, column or diagonal")
        cells += line[1:]
    return tuple(cells)


def rules_named(names: str | Iterable[str]) -> tuple[Rule, ...]:
    """The rules of `--rules diagonal,anti-knight`, which take no cells. `classic` adds none."""
    text = names if isinstance(names, str) else ",".join(map(str, names))
    rules = []
    for typed in filter(None, map(str.strip, text.split(","))):
        if typed.lower() == CLASSIC:
            continue
        name = NAMES.get(plain(typed.removeprefix("@")))
        if name not in WHOLE_GRID_NAMES:
            problem = "needs cells, so it goes after the grid, with @" if name else "is not a rule"
            choices = listed(choice.replace(" ", "-") for choice in (CLASSIC, *WHOLE_GRID_NAMES))
            raise PuzzleError(f"{quoted(typed)} {problem}; the rules that can be named are {choices}")
        rules.append(make_rule(name))
    return combined(rules)


def rules_as_text(rules: Iterable[Rule]) -> str:
    """One line that `read_rules` reads back as the same rules."""
    return " ".join(map(rule_as_text, rules))


def rule_as_text(rule: Rule) -> str:
    if rule.kind == "regions":
        return "@regions " + "".join([REGION_LETTERS[region] for region in rule.numbers])
    words = ["@" + rule.kind]
    if rule.numbers != (KINDS[rule.kind].numbers.default,):
        words += map(str, rule.numbers)
    if rule.kind in OUTSIDE_CLUES and len(rule.cells) > 1:
        words.append(f"{CELL_NAMES[rule.cells[0]]}-{CELL_NAMES[rule.cells[-1]]}")
    else:
        words += [CELL_NAMES[cell] for cell in rule.cells]
    return " ".join(words)
