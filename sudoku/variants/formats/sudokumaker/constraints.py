"""The types of constraint. Each is read, known to hold no rule, or refused by name."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from sudoku.grid import PuzzleError
from sudoku.variants.formats.pieces import in_regions, quoted, with_groups_by_region
from sudoku.variants.formats.sudokumaker import clues, edges
from sudoku.variants.formats.sudokumaker.fields import expect_keys, is_on, number_under
from sudoku.variants.formats.values import Item, items_of, list_of
from sudoku.variants.groupings import plain_neighbours
from sudoku.variants.kinds import make_rule
from sudoku.variants.rule import DRAWINGS, Rule


class Type(NamedTuple):
    name: str
    read: Callable[[Item], list[Rule]]
    keys: tuple[str, ...] = ()


def drawings(key: str, constraint: Item) -> list[Rule]:
    return [DRAWINGS] if constraint.get(key) else []


def drawn_cages(constraint: Item) -> list[Rule]:
    """A cage with one of these values only tells SudokuPad where the fog is lifted."""
    values = {str(cage.get("value")).lower() for cage in items_of(constraint.get("cages", []))}
    return [DRAWINGS] if values - {"fow", "foglight"} else []


def regions(constraint: Item) -> list[Rule]:
    numbers = list_of(constraint.get("regions"))
    if len(numbers) != 81:
        raise PuzzleError(f"expected a region for each of 81 cells, found {len(numbers)}")
    return in_regions([() if number == -1 else (number_under(1000, number, "a region"),) for number in numbers])


GIVENS, REGIONS, JAVASCRIPT, FOG = 0, 1, 1000, (4000, 4001)
EDGE_TYPES = {200: "difference", 201: "ratio", 202: "sum"}
TYPES = {
    GIVENS: Type("givens", lambda constraint: []),
    REGIONS: Type("regions", regions, ("regions",)),
    10: Type("falling diagonal", partial(clues.whole_grid, "diagonal down")),
    11: Type("rising diagonal", partial(clues.whole_grid, "diagonal up")),
    12: Type("anti-king", partial(clues.whole_grid, "anti-king")),
    13: Type("anti-knight", partial(clues.whole_grid, "anti-knight")),
    14: Type("disjoint groups", partial(clues.whole_grid, "disjoint-groups")),
    15: Type("non-consecutive", partial(clues.whole_grid, "non-consecutive")),
    100: Type("even cells", partial(clues.marked_cells, "even"), ("cells",)),
    101: Type("odd cells", partial(clues.marked_cells, "odd"), ("cells",)),
    102: Type("maximum cells", partial(clues.marked_cells, "maximum"), ("cells",)),
    103: Type("minimum cells", partial(clues.marked_cells, "minimum"), ("cells",)),
    200: Type("white dots", partial(edges.edge_clues, "difference"), ("clues", "negative", "overrideNegativeRatios")),
    201: Type("black dots", partial(edges.edge_clues, "ratio"), ("clues", "negative", "overrideNegativeDifferences")),
    202: Type("X and V", partial(edges.edge_clues, "sum"), ("clues", "negative")),
    300: Type("thermometers", clues.thermometers, ("thermometers", "slow")),
    301: Type("cages", clues.cages, ("cages",)),
    302: Type("clones", clues.clones, ("groups",)),
    303: Type("quadruples", clues.quadruples, ("clues",)),
    305: Type("extra region", partial(clues.marked_cells, "extra-region"), ("cells",)),
    400: Type("renban lines", partial(clues.lines, "renban"), ("lines",)),
    401: Type("whisper lines", clues.whispers, ("lines", "minDifference")),
    402: Type("palindromes", partial(clues.lines, "palindrome"), ("lines",)),
    403: Type("between lines", partial(clues.lines, "between"), ("lines",)),
    404: Type("region sum lines", clues.region_sums, ("lines", "singleRegionTotals")),
    406: Type("entropy lines", clues.entropy_lines, ("lines", "groups")),
    407: Type("lockout lines", partial(clues.lines, "lockout"), ("lines",)),
    408: Type("arrows", clues.arrows, ("bulbsWithArrows",)),
    409: Type("double arrows", partial(clues.lines, "double-arrow"), ("lines",)),
    500: Type("little killers", clues.little_killers, ("clues",)),
    501: Type("sandwich sums", partial(clues.outside_clues, "sandwich"), ("clues",)),
    502: Type("X-sums", partial(clues.outside_clues, "x-sum"), ("clues",)),
    503: Type("skyscrapers", partial(clues.outside_clues, "skyscraper"), ("clues",)),
    600: Type("row indexers", partial(clues.marked_cells, "row-index"), ("cells",)),
    601: Type("column indexers", partial(clues.marked_cells, "column-index"), ("cells",)),
    2000: Type("drawn lines", partial(drawings, "lines"), ("lines",)),
    2001: Type("drawn cages", drawn_cages, ("cages",)),
    2002: Type("drawn symbols", partial(drawings, "symbols"), ("symbols", "params")),
}
LACKING = {16: "global entropy", 304: "look-and-say cages", 405: "sequence lines", 504: "numbered rooms"}
COMMON_KEYS = ("type", "name", "style", "disabled", "solverIgnored")
TURN_IT_OFF = "if the puzzle does not need it, disable it in Sudoku Maker"


def type_of(constraint: Item) -> int:
    return number_under(10**9, constraint.get("type"), "a type of Sudoku Maker's constraints")


def has_fog(constraints: list[Item]) -> bool:
    return any(type_of(one) in FOG and not is_on(one, "disabled") for one in constraints)


def rules_of(constraints: list[Item]) -> tuple[list[Rule], bool]:
    """The rules, and whether the givens are switched on."""
    present = [one for one in constraints if not is_on(one, "disabled") and type_of(one) not in FOG]
    applied = [one for one in present if not is_on(one, "solverIgnored")]
    read = [(type_of(constraint), read_constraint(constraint)) for constraint in applied]
    maps = {tuple(rules) for number, rules in read if number == REGIONS}
    if len(maps) > 1:
        raise PuzzleError("this Sudoku Maker puzzle has two maps of regions: give the second as extra regions")
    rules = [rule for _, some in read for rule in some] + ([] if maps else [make_rule("no-boxes")])
    check_extremes_are_apart(rules)
    negatives = []
    for constraint in applied:
        if name := EDGE_TYPES.get(type_of(constraint)):
            with naming(constraint):
                negatives += edges.negative_rules(name, constraint, rules)
    rules = with_groups_by_region(rules) + negatives + ([DRAWINGS] if len(applied) < len(present) else [])
    return rules, any(number == GIVENS for number, _ in read)


def read_constraint(constraint: Item) -> list[Rule]:
    number = type_of(constraint)
    if number not in TYPES:
        raise refusal(constraint)
    with naming(constraint):
        expect_keys(constraint, *COMMON_KEYS, *TYPES[number].keys)
        return TYPES[number].read(constraint)


@contextmanager
def naming(constraint: Item) -> Iterator[None]:
    """Start any error with the constraint that it is about."""
    number = type_of(constraint)
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"cannot read Sudoku Maker's {TYPES[number].name} (type {number}): {error}") from None


def refusal(constraint: Item) -> PuzzleError:
    number, definition = type_of(constraint), constraint.get("definition")
    name = constraint.get("name") or (isinstance(definition, Mapping) and definition.get("name"))
    called = f"Sudoku Maker's constraint {quoted(name)}" if name else "a constraint of Sudoku Maker"
    if number == JAVASCRIPT:
        return PuzzleError(f"{called} is JavaScript (type {number}), which is never run: {TURN_IT_OFF}")
    what = f"is {LACKING[number]} (type {number})" if number in LACKING else f"has the unknown type {number}"
    return PuzzleError(f"{called} {what}, which is not supported: {TURN_IT_OFF}")


def check_extremes_are_apart(rules: list[Rule]) -> None:
    """Our maximum is not compared with a neighbour in any other maximum. Theirs may be, in another constraint."""
    for kind in ("maximum", "minimum"):
        extremes = [rule for rule in rules if rule.kind == kind]
        together = Rule(kind, (), tuple({cell for rule in extremes for cell in rule.cells}))
        if any(plain_neighbours(rule, [rule]) != plain_neighbours(rule, [together]) for rule in extremes):
            raise clues.unsettled(f"in Sudoku Maker, a {kind} cell beside one of another constraint")
