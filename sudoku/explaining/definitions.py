"""A definition of each technique for a player who has not met it.

No definition has a numeral, because a nudge quotes it and must give no digit away.
"""

_SET = "An almost locked set is some cells of one row, column or box with one more candidate digit than cells"
_DYNAMIC = "Suppose a candidate true or false, and follow the singles that result"
_OUTCOME = "until there is a contradiction or all cases agree"
_RULE_OF_45 = "Each row, column and box totals forty-five, so"
_SEES_ALL = "a cell that sees all of the digit's places there cannot hold it."


def _naked(count: str) -> str:
    return (
        f"When {count} cells of a row, column or box have only {count} candidate digits between them, "
        "its other cells cannot hold those digits."
    )


def _hidden(count: str) -> str:
    return (
        f"When {count} digits fit only in the same {count} cells of a row, column or box, "
        "those cells can hold nothing else."
    )


def _fish(count: str) -> str:
    return (
        f"When {count} rows have a digit only in the same {count} columns, the rest of those columns cannot have it, "
        "and likewise with rows and columns exchanged."
    )


def _finned(count: str) -> str:
    return (
        f"When {count} lines have a digit only in {count} crossing lines, but for a fin of extra places in one box, "
        "the other cells of the crossing lines in that box cannot have it."
    )


def _exclusion(count: str) -> str:
    return (
        f"List the ways to fill {count} cells, strike those that clash or leave another cell with no candidate, "
        "and remove any candidate that is in none of the rest."
    )


DEFINITIONS = {
    "hidden single": "When a digit has only one place left in a row, column or box, it goes there.",
    "naked single": "When a cell's row, column and box leave it only one digit, that digit goes there.",
    "pointing": (
        "When all of a digit's places in a box lie in one row or column, the rest of that line cannot have the digit."
    ),
    "box/line reduction": (
        "When all of a digit's places in a row or column lie in one box, the rest of that box cannot have the digit."
    ),
    "naked pair": _naked("two"),
    "naked triple": _naked("three"),
    "naked quad": _naked("four"),
    "hidden pair": _hidden("two"),
    "hidden triple": _hidden("three"),
    "hidden quad": _hidden("four"),
    "X-wing": _fish("two"),
    "swordfish": _fish("three"),
    "jellyfish": _fish("four"),
    "finned X-wing": _finned("two"),
    "finned swordfish": _finned("three"),
    "finned jellyfish": _finned("four"),
    "XY-wing": (
        "When a cell with candidates xy sees one with xz and one with yz, one of those two is z, "
        "so no cell that sees both can be."
    ),
    "XYZ-wing": (
        "When a cell with candidates xyz sees one with xz and one with yz, one of the three is z, "
        "so no cell that sees them all can be."
    ),
    "W-wing": (
        "When two cells with candidates xy cannot both be x, as that would leave a row, column or box no place for x, "
        "no cell that sees both can be y."
    ),
    "remote pair": (
        "Cells with the same two candidates, each of which sees the next, take them in turn, "
        "so a cell that sees one of each kind can hold neither."
    ),
    "skyscraper": (
        "When two parallel lines have two places each for a digit, and one end of each is level with the other's, "
        "the digit is in one of the two other ends."
    ),
    "two-string kite": (
        "When a row and a column have two places each for a digit, and one end of each is in the same box, "
        "the digit is in one of the two other ends."
    ),
    "turbot fish": (
        "When two rows, columns or boxes have two places each for a digit, and an end of one sees an end of the other, "
        "the digit is in one of the two other ends."
    ),
    "empty rectangle": (
        "When a box has a digit only on a cross, and a line with two places for it has one in line with an arm, "
        "the digit is in the other place or the other arm."
    ),
    "simple colouring": (
        "Wherever a digit has two places in a row, column or box, give them opposite colours: "
        "one colour is then all true, and the other all false."
    ),
    "unique rectangle": (
        "Four corners of a rectangle in two boxes cannot end up with just two digits, "
        "since swapping those would give a second solution."
    ),
    "hidden rectangle": (
        "When a digit has no place outside a rectangle in one corner's row and column, that corner cannot take "
        "a digit that would leave all four with the same two, which could be swapped."
    ),
    "avoidable rectangle": (
        "Four corners of a rectangle in two boxes, none of them given, cannot end up with just two digits, "
        "even if you have entered some, since those could be swapped."
    ),
    "unique loop": (
        "A loop of cells, two in each row, column and box that it meets, cannot end up with just two digits, "
        "since swapping those would give a second solution."
    ),
    "BUG": (
        "A grid where every open cell has two candidates, and every digit two places, cannot have just one solution, "
        "so one of the few extra candidates is true."
    ),
    "X-chain": (
        "Suppose that a cell is not some digit, and follow that digit as it is forced in and out by turns: "
        "it is in the first cell or the last."
    ),
    "XY-chain": (
        "Suppose that a cell with two candidates is not one of them, and follow what that forces in other such cells: "
        "the digit is in the first cell or the last."
    ),
    "alternating inference chain": (
        "Suppose a candidate false, and follow the candidates that this makes true and false by turns: "
        "the first or the last is true."
    ),
    "grouped chain": (
        "Suppose a candidate false and follow what that forces, counting a digit's places where a line crosses a box "
        "as one: the first or the last is true."
    ),
    "continuous loop": (
        "When a chain of candidates that are false and true by turns leads back to its start, "
        "one of each two neighbours in it is true."
    ),
    "Sue de Coq": (
        "When cells where a line crosses a box, with some more from each, need all their digits to be filled, "
        "the rest of the line and the box lose those digits."
    ),
    "ALS-XZ": f"{_SET}; when two share a digit that only one can hold, one of them holds any other that they share.",
    "ALS-XY-wing": f"{_SET}; when three are linked in a row by digits that only one can hold, an end set is filled.",
    "ALS chain": f"{_SET}; if it loses one digit it holds all the others, and so it can be a link in a chain.",
    "death blossom": f"{_SET}; when each candidate of a cell forces the same digit into such a set, one holds it.",
    "aligned pair exclusion": _exclusion("two"),
    "aligned triplet exclusion": _exclusion("three"),
    "Nishio forcing chain": "Suppose a candidate true or false, and follow that one digit to a contradiction.",
    "multiple forcing chain": (
        "Try each candidate of a cell, or each place of a digit in a row, column or box: "
        "whatever follows in every case is true."
    ),
    "last in cage": "When a cage has one empty cell, that cell takes what is left of the total.",
    "innie": f"{_RULE_OF_45} when the cages inside some of them leave out one empty cell, it holds the rest.",
    "outie": f"{_RULE_OF_45} when the cages that cover some of them have one empty cell outside, it holds the excess.",
    "cage combinations": "List the sets of different digits that make a cage's total, and keep only those that fit.",
    "single rule": "Work out what one line, dot or other clue allows its cells, with the candidates that they have.",
    "common peer": "A cell that sees every place that a digit has in a row, column or box cannot hold that digit.",
    "required digit": f"When every way to fill a cage or a line uses some digit, {_SEES_ALL}",
    "innies": f"{_RULE_OF_45} the cells that are left out by the cages inside some of them have a known total.",
    "outies": f"{_RULE_OF_45} the cells that stick out from the cages that cover some of them have a known total.",
    "law of leftovers": (
        "Some rows or columns hold the same digits as equally many regions, so the cells that are only in those lines "
        "hold the same digits as the cells that are only in those regions."
    ),
    "rule combinations": "Go through the ways to fill one cage or clue, with no repeat in cells that see each other.",
    "innie-outie difference": (
        f"{_RULE_OF_45} when cages nearly match some of them, the cells that they leave out and those that stick out "
        "differ by a known amount."
    ),
    "split cage": "When innies or outies give the total of a part of a cage, the rest has a known total too.",
    "implied digit": f"When every way to fill some innies, outies or leftovers uses some digit, {_SEES_ALL}",
    "claimed digit": (
        "When a row, column or box can put a digit only inside one cage or clue, that must have the digit there."
    ),
    "blocked combination": "A cage or clue cannot be filled so as to take every candidate from a cell that sees it.",
    "common rival": (
        "When each candidate of a cell, or each place of a digit in a row, column or box, rules out some candidate, "
        "whether directly or by a clue, that candidate goes."
    ),
    "indirect rival": (
        "When each candidate of a cell, or each place of a digit, rules out some candidate, at times by taking its "
        "digit from a cage or clue that it sees, that candidate goes."
    ),
    "two short rules": "Two dots or other small clues that share a cell must be filled in ways that go together.",
    "two rules": "Two cages or clues that share cells, or see each other, must be filled in ways that go together.",
    "two long rules": "Two larger cages or clues that meet must be filled in ways that go together.",
    "blocked digit": "A cage or clue cannot be filled in a way that leaves a row, column or box no place for a digit.",
    "long sum": f"{_RULE_OF_45} innies or outies have a known total, and even many of them limit each other.",
    "rule chain": (
        "Suppose a candidate false, and follow the candidates that this makes true and false by turns, at times "
        "by a cage, line or other clue: the first or the last is true."
    ),
    "short forcing chain": f"Suppose a candidate true, and follow the singles and clues a short way, {_OUTCOME}.",
    "long forcing chain": f"Suppose a candidate true, and follow the singles and clues a long way, {_OUTCOME}.",
    "dynamic forcing chain": f"{_DYNAMIC}, {_OUTCOME}.",
    "dynamic forcing chain (+)": f"{_DYNAMIC}, with simple patterns too, {_OUTCOME}.",
    "dynamic forcing chain (+ forcing chains)": f"{_DYNAMIC}, with chains too, {_OUTCOME}.",
    "dynamic forcing chain (+ multiple forcing chains)": f"{_DYNAMIC}, with further cases inside, {_OUTCOME}.",
    "dynamic forcing chain (+ dynamic forcing chains)": f"{_DYNAMIC}, supposing more on the way, {_OUTCOME}.",
    "dynamic forcing chain (+ nested forcing chains)": f"{_DYNAMIC}, supposing more two levels deep, {_OUTCOME}.",
}
