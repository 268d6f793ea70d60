"""What a step says about one rule is true of every way to fill the rule's cells, as found by brute force."""

import re
import subprocess
import sys
from array import array
from random import Random

import pytest

import sudoku
from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.explaining.names import capitalised
from sudoku.explaining.variants.clues import what_is_left
from sudoku.explaining.variants.working import Working
from sudoku.masks import BIT, digits_of
from sudoku.techniques import technique_named
from sudoku.variants.as_geometry import geometry_of
from sudoku.variants.checks import RuledGrid
from sudoku.variants.kinds import KINDS
from tests.samples import PUZZLE, cell_index
from tests.variants.test_search import WITH_CELLS, random_grid, random_rule

NO_CLUE = {"extra-region", "candidates", "odd", "even"}  # these only make peers, or bar digits outright
MOST_FILLINGS = 1500
CELL = r"r\dc\d"
CELLS = rf"{CELL}(?:(?:, | and | or ){CELL})*"
SUM = rf"(?:\d+ . )?{CELL}(?: \+ (?:\d+ . )?{CELL})*"
NUMBERS = r"-?\d+(?:(?:, | or | to )\d+)*"


def cells_of(text):
    return list(map(cell_index, re.findall(CELL, text)))


def numbers_of(text):
    runs = re.findall(r"(\d+)(?: to (\d+))?", text)
    return {number for first, last in runs for number in range(int(first), int(last or first) + 1)}


def total_of(text, way):
    return sum(int(times or 1) * way[cell_index(cell)] for times, cell in re.findall(rf"(?:(\d+) . )?({CELL})", text))


def lacks(names, numbers, way):
    return all(way[cell] not in numbers_of(numbers) for cell in cells_of(names))


# Each form of claim, and whether a way to fill the cells bears it out.
CLAIMS = {
    rf"({SUM}) is at least (-?\d+)": lambda terms, least, way: total_of(terms, way) >= int(least),
    rf"({SUM}) is at most (\d+)": lambda terms, most, way: total_of(terms, way) <= int(most),
    rf"({SUM}) (?:is|can only be) ({NUMBERS})": lambda terms, own, way: total_of(terms, way) in numbers_of(own),
    rf"({CELL}) is not ({NUMBERS})": lacks,
    rf"({CELLS}) cannot (?:be|have) ({NUMBERS})": lacks,
    rf"({CELL}), which cannot be ({NUMBERS})": lacks,
    rf"({SUM}) = ({SUM})$": lambda one, other, way: total_of(one, way) == total_of(other, way),
    rf"({CELL}) must match ({CELL})": lambda one, other, way: total_of(one, way) == total_of(other, way),
    rf"would need ({NUMBERS}) in ({CELL})": lambda own, name, way: lacks(name, own, way),
    rf"^With ({NUMBERS}) in ({CELL}), (?:no|the count)": lambda own, name, way: lacks(name, own, way),
    rf"^({NUMBERS}) in ({CELL}) would": lambda own, name, way: lacks(name, own, way),
    rf"^If ({CELL}) were ({NUMBERS})": lacks,
    rf"^Only ({CELLS}) can take ([\d, and]+),": lambda names, own, way: (
        sorted(way[cell] for cell in cells_of(names)) == list(map(int, re.findall(r"\d", own)))
    ),
    rf"^One cell must be ({NUMBERS}), and only ({CELL})": lambda own, name, way: not lacks(name, own, way),
    rf"^({CELLS}), in that order, can only be ({NUMBERS})": lambda names, own, way: (
        int("".join(str(way[cell]) for cell in cells_of(names))) in numbers_of(own)
    ),
    r"^Only ([\d+, or]+) (?:fits|can fit)": lambda own, way: (
        "".join(map(str, sorted(way.values()))) in re.findall(r"\d+", own.replace("+", ""))
    ),
    rf"^({CELLS}) can only take ([\d+, or]+)": lambda names, own, way: (
        "".join(sorted(str(way[cell]) for cell in cells_of(names))) in re.findall(r"\d+", own.replace("+", ""))
    ),
    rf"^And ([\d+, or]+) in ({CELLS}), .* left over": lambda own, names, way: (
        "".join(sorted(str(way[cell]) for cell in cells_of(names))) not in re.findall(r"\d+", own.replace("+", ""))
    ),
    r"^The 1 and the 9 can only be in (.*)": lambda places, way: (
        {cell for cell in way if way[cell] in (1, 9)}
        in [set(cells_of(pair)) for pair in re.findall(rf"(?:^|or in )({CELL} and {CELL})", places)]
    ),
}


def fillings(rule, clue, masks, geometry):
    """By the plain checks, which share nothing with the words. There are none if there would be too many."""
    ways = [{}]
    for cell in clue.cells:
        seen = [other for other in ways[0] if geometry.sees(cell, other)]
        ways = [way | {cell: d} for way in ways for d in digits_of(masks[cell]) if all(way[c] != d for c in seen)]
        if len(ways) > MOST_FILLINGS:
            return []
    grids = [RuledGrid(bytes(way.get(cell, 0) for cell in range(81)), (rule,)) for way in ways]
    return [way for way, grid in zip(ways, grids, strict=True) if not any(KINDS[rule.kind].check(clue.rule, grid))]


def positions(name, count):
    """A rule that some grid keeps, with random candidates around that grid's digits, and the ways to fill its cells."""
    random = Random(name)
    grids = [random_grid(random) for _ in range(2)]
    for _ in range(count):
        grid = random.choice(grids)
        rule = random_rule(name, grid, random)
        if name == "cage":
            rule = rule._replace(numbers=(sum(grid[cell] for cell in rule.cells),))
        if name in ("maximum", "minimum") or name.endswith("index"):
            rule = rule._replace(cells=rule.cells[:1])
        geometry = geometry_of((rule,))
        for clue in [clue for clue in geometry.clues if not clue.leftovers]:
            extras = random.randint(1, 2 if len(clue.cells) > 5 else 5)
            masks = [BIT[own] | sum(random.sample(BIT[1:], extras)) for own in grid]
            if ways := fillings(rule, clue, masks, geometry):
                yield clue, Position(bytes(81), bytes(81), array("H", masks), True, geometry), ways


def claims_checked(text, ways):
    """How many claims the text makes outright. A supposition claims that no way has what it supposes."""
    first, *others = (line.removesuffix(".").split(". ") for line in text.split("\n"))
    return sum(claims_in_line(sentences, ways, text) for sentences in [first[1:], *others])


def claims_in_line(sentences, every_way, text):
    count, is_forked = 0, False
    for sentence in sentences:
        ways = every_way
        if supposed := re.match(rf"If ({CELL}) is ({NUMBERS}), then", sentence):
            assert is_forked or all(lacks(*supposed.groups(), way) for way in ways), sentence
            count, is_forked = count + 1, is_forked or "each of those fails" in sentence
            continue
        if layout := re.match(rf"With (1 and 9|\d) in ({CELL} and {CELL}|{CELL}), (?!no |the )(.*)", sentence):
            ways = [way for way in ways if {way[cell] for cell in cells_of(layout[2])} == numbers_of(layout[1])]
            sentence = capitalised(layout[3])
        for form, holds in CLAIMS.items():
            for claim in re.finditer(form, re.sub(r" \(with .*?\)", "", sentence)):
                if "the count" not in sentence or form.startswith("^With"):
                    assert all(holds(*claim.groups(), way) for way in ways), (claim[0], text)
                    count += 1
    return count


@pytest.mark.parametrize("name", [name for name in WITH_CELLS if name not in NO_CLUE])
def test_all_that_is_said_of_a_rule_holds_in_every_filling(name):
    count = 0
    for clue, at, ways in positions(name, 12):
        kept = {cell: sum({BIT[way[cell]] for way in ways}) for cell in clue.cells}
        working = Working([clue], at)
        for cell, mask in kept.items():
            assert working.follow(working.sheet | {cell: mask & -mask}) is None
        if removed := {cell: at.masks[cell] & ~kept[cell] for cell in kept if at.masks[cell] & ~kept[cell]}:
            found = Deduction(technique_named("rule combinations"), (), (), None, removed, clues=(clue,))
            count += claims_checked(what_is_left(found, at), ways)
    assert count


def test_a_false_claim_is_caught():
    ways = [{0: 3, 1: 4}, {0: 2, 1: 5}]
    assert claims_checked("By a rule. r1c1 is at most 3, so r1c2 is 4 or 5", ways) == 2
    for claim in ("r1c1 is at least 3", "r1c1 + r1c2 can only be 8 to 10", "If r1c1 is 2, then it fails"):
        with pytest.raises(AssertionError):
            claims_checked(f"By a rule. {claim}", ways)


def test_a_step_on_one_rule_has_its_noun_and_its_reason():
    solution = sudoku.solve(PUZZLE).solution_cells
    blanks = [cell for cell in range(9) if PUZZLE[cell] in ".0"]
    line = " ".join(f"r1c{cell + 1}" for cell in sorted(blanks, key=solution.__getitem__))
    (step,) = sudoku.explain(f"{PUZZLE} @thermo {line}", technique="single rule")
    assert re.match(r"Single rule \(thermometer\): remove .* is at (least|most) \d", step.message, re.DOTALL)


def test_the_steps_of_a_classic_load_no_words_for_variants():
    script = f"import sys, sudoku; sudoku.explain({PUZZLE!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "sudoku.explaining.sentences" in loaded
    assert [name for name in loaded if re.search(r"explaining\.(variants|origins)|variants\.naming", name)] == []
