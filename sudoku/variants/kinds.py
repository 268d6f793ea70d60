"""The kinds of rule: one row each, with its exact meaning.

Digits may repeat among a rule's cells unless its meaning says otherwise. A cell may be listed twice, as on a line
that closes on itself, unless the row says `cells_differ`; it then counts in each of its places. A rule that no
digits can satisfy, such as a cage of 30 in two cells, is still a rule: its puzzle has no solution.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from sudoku.grid import PuzzleError
from sudoku.variants import arguments, statements
from sudoku.variants.arguments import ANY, DIGITS, MOST_CELLS, NO_NUMBERS, TOTAL, Numbers
from sudoku.variants.checks import Check, groups, lines, pairs, sums
from sudoku.variants.looks import Look, Mark, Reason
from sudoku.variants.lowering import by_kind
from sudoku.variants.rule import Rule

NO_CELLS = range(0, 1)
TWO_CELLS = range(2, 3)
NINE_CELLS = range(9, 10)
UP_TO_NINE_CELLS = range(1, 10)
SOME_CELLS = range(1, MOST_CELLS + 1)
A_LINE = range(2, MOST_CELLS + 1)


class Kind(NamedTuple):
    name: str  # in our text form
    noun: str  # in sentences: counted if the rule has cells, and as it stands if it has none
    check: Check  # in plain Python, with words for what is broken
    lower: by_kind.Lowering  # states it to the search
    look: Look  # how it is drawn, and put in words for a player
    reason: Reason = Reason.PRIMITIVES  # that a step gives for what one such rule removes
    unit_noun: str = "group"  # for nine cells that it keeps different, if it is a rule of the whole grid
    numbers: Numbers = NO_NUMBERS
    cells: range = NO_CELLS  # how many it takes
    cells_differ: bool = False  # no cell may be listed twice
    objection: Callable[[Rule], str | None] | None = None  # what else may be wrong with its arguments
    aliases: tuple[str, ...] = ()  # other names that a person may type
    fpuzzles: str | None = None  # its key there, if it is read in the usual way
    iss: str | None = None  # its name there, if it is read in the usual way


TABLE = [
    # ---- Rules of the whole grid
    # No digit repeats on either long diagonal.
    Kind(
        name="diagonal",
        noun="both diagonals",
        check=groups.both_diagonals,
        lower=by_kind.diagonal,
        look=Look("no digit repeats on either", Mark.DIAGONAL),
        aliases=("diagonals",),
    ),
    # No digit repeats from r9c1 to r1c9.
    Kind(
        name="diagonal up",
        noun="the rising diagonal",
        check=groups.diagonal_up,
        lower=by_kind.diagonal_up,
        look=Look("no digit repeats on it", Mark.DIAGONAL),
        fpuzzles="diagonal+",
    ),
    # No digit repeats from r1c1 to r9c9.
    Kind(
        name="diagonal down",
        noun="the falling diagonal",
        check=groups.diagonal_down,
        lower=by_kind.diagonal_down,
        look=Look("no digit repeats on it", Mark.DIAGONAL),
        fpuzzles="diagonal-",
    ),
    # No digit repeats in any of the four WINDOWS.
    Kind(
        name="windoku",
        noun="windoku",
        check=groups.windoku,
        lower=by_kind.windoku,
        look=Look("no digit repeats in any of the four shaded windows", Mark.WINDOWS),
        unit_noun="window",
        aliases=("hyper",),
        iss="Windoku",
    ),
    # Cells at the same place in their 3x3 boxes differ, whatever the regions are.
    Kind(
        name="disjoint-groups",
        noun="disjoint groups",
        check=groups.disjoint_groups,
        lower=by_kind.disjoint_groups,
        look=Look("cells at the same place in their 3x3 boxes differ"),
        unit_noun="disjoint group",
        aliases=("disjoint",),
        fpuzzles="disjointgroups",
        iss="DisjointSets",
    ),
    # Cells a knight's move apart differ.
    Kind(
        name="anti-knight",
        noun="anti-knight",
        check=pairs.anti_knight,
        lower=by_kind.anti_knight,
        look=Look("cells a chess knight's move apart differ"),
        fpuzzles="antiknight",
        iss="AntiKnight",
    ),
    # Cells a king's move apart differ.
    Kind(
        name="anti-king",
        noun="anti-king",
        check=pairs.anti_king,
        lower=by_kind.anti_king,
        look=Look("cells that touch, even at a corner, differ"),
        fpuzzles="antiking",
        iss="AntiKing",
    ),
    # No side neighbours differ by 1. A dot is no exception.
    Kind(
        name="non-consecutive",
        noun="non-consecutive",
        check=pairs.non_consecutive,
        lower=by_kind.non_consecutive,
        look=Look("digits that share a side never differ by 1"),
        iss="AntiConsecutive",
    ),
    # Side neighbours with no `difference` or `ratio` between them do not differ by 1.
    Kind(
        name="strict-white-dots",
        noun="strict white dots",
        check=pairs.strict_white_dots,
        lower=by_kind.strict_white_dots,
        look=Look("digits that share a side with no dot do not differ by 1"),
    ),
    # Of side neighbours with no `difference` or `ratio` between them, neither is twice the other.
    Kind(
        name="strict-black-dots",
        noun="strict black dots",
        check=pairs.strict_black_dots,
        lower=by_kind.strict_black_dots,
        look=Look("of digits that share a side with no dot, neither is twice the other"),
    ),
    # Both of the two above.
    Kind(
        name="strict-kropki",
        noun="strict Kropki",
        check=pairs.strict_kropki,
        lower=by_kind.strict_kropki,
        look=Look("digits that share a side with no dot do not differ by 1, and neither is twice the other"),
        iss="StrictKropki",
    ),
    # Side neighbours with no `x` or `v` between them total neither 5 nor 10.
    Kind(
        name="strict-xv",
        noun="strict XV",
        check=pairs.strict_xv,
        lower=by_kind.strict_xv,
        look=Look("digits that share a side with no X or V total neither 5 nor 10"),
        iss="StrictXV",
    ),
    # The numbers are each cell's region, 0 to 8, nine cells to each. The regions replace the boxes: see `regions_of`.
    Kind(
        name="regions",
        noun="jigsaw regions",
        check=groups.nothing,
        lower=by_kind.nothing,
        look=Look("each holds 1 to 9, in place of the 3x3 boxes", Mark.WALLS, statement=statements.regions),
        numbers=Numbers("a map of nine regions", how_many=range(81, 82), values=range(9)),
        objection=arguments.nine_cells_to_a_region,
        aliases=("jigsaw",),
    ),
    # Digits may repeat in a box.
    Kind(
        name="no-boxes",
        noun="no boxes",
        check=groups.nothing,
        lower=by_kind.nothing,
        look=Look("digits may repeat in a 3x3 box"),
    ),
    # Constrains nothing. It records that the puzzle came with drawings or colours, which may hold a rule.
    Kind(
        name="drawings",
        noun="drawings",
        check=groups.nothing,
        lower=by_kind.nothing,
        look=Look("the puzzle came with drawings or colours that are not shown here"),
    ),
    # ---- Groups of cells
    # No digit repeats. If there is a number, the digits total it.
    Kind(
        name="cage",
        noun="cage",
        check=sums.cage,
        lower=by_kind.cage,
        look=Look("no digit repeats, and a small number is the total", Mark.CAGE, statement=statements.cage),
        numbers=Numbers("a total, or none", how_many=range(0, 2), values=range(1, 1000)),
        cells=UP_TO_NINE_CELLS,
        cells_differ=True,
        aliases=("killer", "killer-cage"),
    ),
    # No digit repeats.
    Kind(
        name="extra-region",
        noun="extra region",
        check=groups.different,
        lower=by_kind.cage,
        look=Look("no digit repeats in a region", Mark.SHADED_GROUP, seen_as="shaded"),
        cells=UP_TO_NINE_CELLS,
        cells_differ=True,
        aliases=("different",),
        fpuzzles="extraregion",
        iss="AllDifferent",
    ),
    # The digits total the number.
    Kind(
        name="sum",
        noun="sum",
        check=sums.total,
        lower=by_kind.plain_sum,
        look=Look(statement=statements.total),
        numbers=TOTAL,
        cells=SOME_CELLS,
    ),
    # The numbers are a total, and then a weight for each cell. Any of them may be negative or 0.
    Kind(
        name="weighted-sum",
        noun="weighted sum",
        check=sums.weighted,
        lower=by_kind.weighted_sum,
        look=Look(statement=statements.weighted_sum),
        numbers=Numbers("a total and a weight for each cell", how_many=ANY, values=range(-9999, 10000)),
        cells=SOME_CELLS,
        objection=arguments.a_weight_for_each_cell,
    ),
    # The numbers are the sizes of successive groups of the cells. All the groups have the same total.
    Kind(
        name="equal-sums",
        noun="equal sum",
        check=sums.equal,
        lower=by_kind.equal_sums,
        look=Look(statement=statements.equal_sums),
        numbers=Numbers("the sizes of two or more groups", how_many=ANY[1:], values=SOME_CELLS),
        cells=A_LINE,
        objection=arguments.sizes_cover_the_cells,
    ),
    # The cells are this many successive groups of one size. All hold the same digits as often, in any order.
    Kind(
        name="same-digits",
        noun="same-digits rule",
        check=groups.same_digits,
        lower=by_kind.same_digits,
        look=Look(statement=statements.same_digits),
        numbers=Numbers("a number of groups", values=range(2, 82), default=2),
        cells=A_LINE,
        objection=arguments.groups_of_one_size,
        iss="SameValues",
    ),
    # The second half of the cells repeats the first half, in order.
    Kind(
        name="clone",
        noun="clone",
        check=pairs.clone,
        lower=by_kind.clone,
        look=Look(
            "both copies of a shape hold the same digits in the same places",
            Mark.SHADED_COPIES,
            seen_as="shaded",
            statement=statements.clone,
        ),
        cells=A_LINE,
        objection=arguments.two_halves,
    ),
    # Each of the numbers is among the cells' digits, at least as often as it is listed.
    Kind(
        name="quadruple",
        noun="quadruple",
        check=groups.quadruple,
        lower=by_kind.quadruple,
        look=Look("the cells include {numbers}", Mark.CORNER_CIRCLE, seen_as="a circle where four cells meet"),
        reason=Reason.ROOM_FOR_DIGITS,
        numbers=DIGITS,
        cells=SOME_CELLS,
        cells_differ=True,
        aliases=("quad",),
    ),
    # ---- Single cells. One rule may list many, and it holds for each.
    # The digit is one of the numbers.
    Kind(
        name="candidates",
        noun="marked cell",
        check=groups.candidates,
        lower=by_kind.candidates,
        look=Look("the digit is one of {numbers}", Mark.SMALL_DIGITS, seen_as="small digits"),
        numbers=DIGITS,
        cells=SOME_CELLS,
    ),
    Kind(
        name="odd",
        noun="odd cell",
        check=groups.odd,
        lower=by_kind.odd,
        look=Look("the digit is odd", Mark.CIRCLE, seen_as="grey circle"),
        cells=SOME_CELLS,
        fpuzzles="odd",
    ),
    Kind(
        name="even",
        noun="even cell",
        check=groups.even,
        lower=by_kind.even,
        look=Look("the digit is even", Mark.SQUARE, seen_as="grey square"),
        cells=SOME_CELLS,
        fpuzzles="even",
    ),
    # The digit is greater than each side neighbour that is in no `maximum` rule: see `plain_neighbours`.
    Kind(
        name="maximum",
        noun="maximum cell",
        check=pairs.maximum,
        lower=by_kind.maximum,
        look=Look(
            "the digit is greater than each neighbour that it points at", Mark.POINTING_OUT, seen_as="pointing out"
        ),
        reason=Reason.FIRST_IS_GREATER,
        cells=SOME_CELLS,
        fpuzzles="maximum",
    ),
    # The digit is less than each side neighbour that is in no `minimum` rule.
    Kind(
        name="minimum",
        noun="minimum cell",
        check=pairs.minimum,
        lower=by_kind.minimum,
        look=Look("the digit is less than each neighbour that points at it", Mark.POINTING_IN, seen_as="pointing in"),
        reason=Reason.FIRST_IS_LESS,
        cells=SOME_CELLS,
        fpuzzles="minimum",
    ),
    # Digit v in row r and column c puts r in row v of that column.
    Kind(
        name="row-index",
        noun="row indexer",
        check=pairs.row_index,
        lower=by_kind.row_index,
        look=Look("digit N in row R puts digit R in row N of that column", Mark.INDEXER, "green"),
        reason=Reason.CELL_POINTED_AT,
        cells=SOME_CELLS,
        fpuzzles="rowindexer",
    ),
    # Digit v in row r and column c puts c in column v of that row.
    Kind(
        name="column-index",
        noun="column indexer",
        check=pairs.column_index,
        lower=by_kind.column_index,
        look=Look("digit N in column C puts digit C in column N of that row", Mark.INDEXER, "red"),
        reason=Reason.CELL_POINTED_AT,
        cells=SOME_CELLS,
        fpuzzles="columnindexer",
    ),
    # Digit v at place p of its 3x3 box puts p at place v of that box. Places are counted from 1, row by row.
    Kind(
        name="box-index",
        noun="box indexer",
        check=pairs.box_index,
        lower=by_kind.box_index,
        look=Look("digit N at place P of a 3x3 box, in reading order, puts digit P at place N", Mark.INDEXER, "blue"),
        reason=Reason.CELL_POINTED_AT,
        cells=SOME_CELLS,
        fpuzzles="boxindexer",
    ),
    # ---- Two cells, which need not be neighbours
    # The digits differ by the number.
    Kind(
        name="difference",
        noun="white dot",
        check=pairs.difference,
        lower=by_kind.difference,
        look=Look("the two digits differ by {numbers}", Mark.WHITE_DOT),
        numbers=Numbers("a difference", values=range(0, 9), default=1),
        cells=TWO_CELLS,
        cells_differ=True,
        aliases=("white-dot", "white"),
        fpuzzles="difference",
    ),
    # One digit is the number times the other.
    Kind(
        name="ratio",
        noun="black dot",
        check=pairs.ratio,
        lower=by_kind.ratio,
        look=Look("one digit is {numbers} times the other", Mark.BLACK_DOT),
        numbers=Numbers("a ratio", values=range(1, 10), default=2),
        cells=TWO_CELLS,
        cells_differ=True,
        aliases=("black-dot", "black"),
        fpuzzles="ratio",
    ),
    # The digits total 10.
    Kind(
        name="x",
        noun="X mark",
        check=sums.x_mark,
        lower=by_kind.x_mark,
        look=Look("the two digits total 10", Mark.LETTER),
        cells=TWO_CELLS,
        cells_differ=True,
    ),
    # The digits total 5.
    Kind(
        name="v",
        noun="V mark",
        check=sums.v_mark,
        lower=by_kind.v_mark,
        look=Look("the two digits total 5", Mark.LETTER),
        cells=TWO_CELLS,
        cells_differ=True,
    ),
    # The first digit is greater than the second.
    Kind(
        name="greater",
        noun="greater-than sign",
        check=pairs.greater,
        lower=by_kind.greater,
        look=Look("the sign points at the smaller digit", Mark.INEQUALITY, statement=statements.greater),
        reason=Reason.FIRST_IS_GREATER,
        cells=TWO_CELLS,
        cells_differ=True,
        aliases=("greater-than",),
    ),
    # ---- Clues outside the grid. The cells are those that the clue looks along, the nearest first.
    # The digits total the number.
    Kind(
        name="little-killer",
        noun="little killer",
        check=sums.total,
        lower=by_kind.plain_sum,
        look=Look(
            "the digits on the diagonal total {numbers}, and may repeat",
            Mark.DIAGONAL_CLUE,
            seen_as="outside, with an arrow",
        ),
        numbers=TOTAL,
        cells=UP_TO_NINE_CELLS,
        objection=arguments.a_whole_diagonal,
    ),
    # The digits between the 1 and the 9 total the number, which may be 0.
    Kind(
        name="sandwich",
        noun="sandwich sum",
        check=sums.sandwich,
        lower=by_kind.sandwich,
        look=Look("the digits between the 1 and the 9 total {numbers}", Mark.PLAIN_CLUE, seen_as="outside"),
        reason=Reason.PLACES_OF_CRUSTS,
        numbers=TOTAL,
        cells=NINE_CELLS,
        objection=arguments.a_row_or_column,
        fpuzzles="sandwichsum",
    ),
    # If the first digit is n, the first n digits total the number.
    Kind(
        name="x-sum",
        noun="X-sum",
        check=sums.x_sum,
        lower=by_kind.x_sum,
        look=Look(
            "if the first digit is X, the first X digits total {numbers}", Mark.CIRCLED_CLUE, seen_as="outside, circled"
        ),
        reason=Reason.LENGTH_OF_SUM,
        numbers=TOTAL,
        cells=NINE_CELLS,
        objection=arguments.a_row_or_column,
        fpuzzles="xsum",
    ),
    # This many digits are greater than all before them.
    Kind(
        name="skyscraper",
        noun="skyscraper clue",
        check=lines.skyscraper,
        lower=by_kind.skyscraper,
        look=Look(
            "{numbers} counts the digits that are greater than all before them",
            Mark.BOXED_CLUE,
            seen_as="outside, boxed",
        ),
        reason=Reason.DIGITS_SEEN,
        numbers=Numbers("a count", values=range(1, 10)),
        cells=NINE_CELLS,
        objection=arguments.a_row_or_column,
        fpuzzles="skyscraper",
    ),
    # ---- Lines
    # Each digit is greater than the one before.
    Kind(
        name="thermo",
        noun="thermometer",
        check=lines.thermo,
        lower=by_kind.thermo,
        look=Look("the digits rise from the bulb", Mark.THERMOMETER, "grey", statement=statements.rising),
        reason=Reason.RISING,
        cells=A_LINE,
        aliases=("thermometer",),
        fpuzzles="thermometer",
        iss="Thermo",
    ),
    # No digit is less than the one before.
    Kind(
        name="slow-thermo",
        noun="slow thermometer",
        check=lines.slow_thermo,
        lower=by_kind.slow_thermo,
        look=Look(
            "from the bulb, the digits rise or stay the same",
            Mark.THERMOMETER,
            "blue",
            statement=statements.never_falling,
        ),
        reason=Reason.NEVER_FALLING,
        cells=A_LINE,
        aliases=("slow-thermometer",),
        fpuzzles="slowthermometer",
    ),
    # The number is how many of the first cells are the bulb. They spell, in decimal, the total of the rest.
    Kind(
        name="arrow",
        noun="arrow",
        check=sums.arrow,
        lower=by_kind.arrow,
        look=Look("the digits along an arrow total the number in its bulb", Mark.ARROW, statement=statements.arrow),
        numbers=Numbers("the length of its bulb", values=range(1, 4), default=1),
        cells=A_LINE,
        objection=arguments.a_shaft_after_the_bulb,
        iss="Arrow",
    ),
    # The two ends total the same as the cells between them.
    Kind(
        name="double-arrow",
        noun="double arrow",
        check=sums.double_arrow,
        lower=by_kind.double_arrow,
        look=Look("the two ends total the same as the digits between them", Mark.CIRCLED_ENDS, "red", "circled ends"),
        cells=A_LINE[1:],
        fpuzzles="doublearrow",
        iss="DoubleArrow",
    ),
    # The digits read the same from both ends.
    Kind(
        name="palindrome",
        noun="palindrome",
        check=pairs.palindrome,
        lower=by_kind.palindrome,
        look=Look("the digits read the same from both ends", Mark.LINE, "grey"),
        cells=A_LINE,
        fpuzzles="palindrome",
        iss="Palindrome",
    ),
    # The digits all differ and leave no gap, in any order.
    Kind(
        name="renban",
        noun="renban line",
        check=lines.renban,
        lower=by_kind.renban,
        look=Look("the digits are consecutive, in any order and with no repeat", Mark.LINE, "pink"),
        cells=A_LINE,
        cells_differ=True,
        fpuzzles="renban",
        iss="Renban",
    ),
    # Every two digits, neighbours or not, differ by 2 or more.
    Kind(
        name="nabner",
        noun="nabner line",
        check=lines.nabner,
        lower=by_kind.nabner,
        look=Look("any two digits on a line differ by 2 or more", Mark.LINE, "yellow"),
        cells=A_LINE,
        cells_differ=True,
        fpuzzles="nabner",
    ),
    # Each digit differs from the one before by the number or more.
    Kind(
        name="whisper",
        noun="whisper line",
        check=lines.whisper,
        lower=by_kind.whisper,
        look=Look("each digit differs from the next by {numbers} or more", Mark.LINE, "green"),
        numbers=Numbers("a least difference", values=range(0, 10), default=5),
        cells=A_LINE,
        aliases=("whispers",),
        fpuzzles="whispers",
        iss="Whisper",
    ),
    # The pieces that `cut_at_borders` gives for `regions_of` all have the same total. There may be only one.
    Kind(
        name="region-sum",
        noun="region sum line",
        check=sums.region_sum,
        lower=by_kind.region_sum,
        look=Look("the thick borders cut a line into pieces that have the same total", Mark.LINE, "blue"),
        cells=A_LINE,
        fpuzzles="regionsumline",
        iss="RegionSumLine",
    ),
    # Each inner digit is greater than one end and less than the other. Two cells alone are free.
    Kind(
        name="between",
        noun="between line",
        check=lines.between,
        lower=by_kind.between,
        look=Look("the inner digits lie strictly between the two ends", Mark.CIRCLED_ENDS, "grey", "circled ends"),
        reason=Reason.BETWEEN_THE_ENDS,
        cells=A_LINE,
        fpuzzles="betweenline",
        iss="Between",
    ),
    # The ends differ by the number or more. Each inner digit is greater than both ends, or less than both.
    Kind(
        name="lockout",
        noun="lockout line",
        check=lines.lockout,
        lower=by_kind.lockout,
        look=Look(
            "the ends differ by {numbers} or more, and each inner digit is above both or below both",
            Mark.DIAMOND_ENDS,
            "blue",
            "diamond ends",
        ),
        reason=Reason.OUTSIDE_THE_ENDS,
        numbers=Numbers("a least difference", values=range(1, 10), default=4),
        cells=A_LINE,
        fpuzzles="lockout",
        iss="Lockout",
    ),
    # Digits one or two steps apart lie in different thirds: 1 to 3, 4 to 6, and 7 to 9.
    Kind(
        name="entropic",
        noun="entropic line",
        check=lines.entropic,
        lower=by_kind.entropic,
        look=Look(
            "digits one or two steps apart are never both low (1-3), middle (4-6) or high (7-9)", Mark.LINE, "peach"
        ),
        reason=Reason.THIRDS,
        cells=A_LINE,
        fpuzzles="entropicline",
        iss="Entropic",
    ),
    # With the number m, digits fewer than m steps apart leave different remainders when divided by m.
    Kind(
        name="modular",
        noun="modular line",
        check=lines.modular,
        lower=by_kind.modular,
        look=Look(
            "digits fewer than {numbers} steps apart differ in their remainder on division by {numbers}",
            Mark.LINE,
            "teal",
        ),
        reason=Reason.REMAINDERS,
        numbers=Numbers("a modulus", values=range(2, 10), default=3),
        cells=A_LINE,
        fpuzzles="modularline",
        iss="Modular",
    ),
    # Every two cells equally far from the middle have the same total, which is the middle digit if there is one.
    Kind(
        name="zipper",
        noun="zipper line",
        check=sums.zipper,
        lower=by_kind.zipper,
        look=Look(
            "digits equally far from the middle have one total, which is the middle digit if there is one",
            Mark.LINE,
            "purple",
        ),
        cells=A_LINE,
        fpuzzles="zipperline",
        iss="Zipper",
    ),
    # Each digit a and the next digit b make one of the numbers, 10a + b.
    Kind(
        name="pairs",
        noun="pairs line",
        check=lines.successive_pairs,
        lower=by_kind.pairs,
        look=Look("each digit and the next make one of the pairs {numbers}"),
        numbers=arguments.DIGIT_PAIRS,
        cells=A_LINE,
        objection=arguments.no_zero_in_a_pair,
    ),
    # Each digit a and every later digit b make one of the numbers, 10a + b.
    Kind(
        name="all-pairs",
        noun="all-pairs group",
        check=lines.all_pairs,
        lower=by_kind.all_pairs,
        look=Look("each digit and every later one make one of the pairs {numbers}"),
        numbers=arguments.DIGIT_PAIRS,
        cells=A_LINE,
        objection=arguments.no_zero_in_a_pair,
    ),
]
KINDS = {kind.name: kind for kind in TABLE}
# The kinds that hold for each of their cells alone.
SINGLE_CELL_KINDS = {"candidates", "odd", "even", "maximum", "minimum", "row-index", "column-index", "box-index"}


def make_rule(name: str, numbers: tuple[int, ...] = (), cells: tuple[int, ...] = ()) -> Rule:
    """A rule whose arguments are checked. A number that has a default is always present in it."""
    kind = KINDS[name]
    wanted = kind.numbers
    if not numbers and wanted.default is not None:
        numbers = (wanted.default,)
    if len(numbers) not in wanted.how_many:
        raise PuzzleError(f"@{name} {arguments.wrong_count_of_numbers(wanted, numbers)}")
    for number in numbers:
        if number not in wanted.values:
            raise PuzzleError(f"@{name} {arguments.wrong_number(wanted, number)}")
    if len(cells) not in kind.cells:
        raise PuzzleError(f"@{name} {arguments.wrong_count_of_cells(kind.cells, cells)}")
    if kind.cells_differ and len(set(cells)) < len(cells):
        raise PuzzleError(f"@{name} {arguments.cell_listed_twice(cells)}")
    rule = Rule(name, numbers, cells)
    if kind.objection and (objection := kind.objection(rule)):
        raise PuzzleError(f"@{name} {objection}")
    return rule


def combined(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """The rules of one puzzle, each once and in their order, checked against each other."""
    found = dict.fromkeys(rules)
    names = {rule.kind for rule in found}
    if "regions" in names and sum(rule.kind == "regions" for rule in found) > 1:
        raise PuzzleError("there are two different maps of regions: give the second as @extra-region rules")
    if "region-sum" in names and "no-boxes" in names and "regions" not in names:
        raise PuzzleError("a region sum line needs boxes or nine regions, and this puzzle has neither")
    one_way = {"diagonal up", "diagonal down"}
    if "diagonal" in names or one_way <= names:
        found = dict.fromkeys(Rule("diagonal") if rule.kind in one_way else rule for rule in found)
    return tuple(found)
