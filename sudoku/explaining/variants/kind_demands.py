"""The demands of a clue. They come from its primitives, unless the row of its kind of rule names a `reason`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations as subsets

from sudoku.explaining.names import cells, digits
from sudoku.explaining.variants.arithmetic import from_to, lowest, union
from sudoku.explaining.variants.demands import (
    Combinations,
    Demand,
    Partners,
    SameDigits,
    Sheet,
    Spelling,
    is_one_of,
    outcome,
)
from sudoku.explaining.variants.outside import Sandwich, Skyline, XSum
from sudoku.explaining.variants.totals import Totals
from sudoku.geometry import Clue, Geometry
from sudoku.grid import CELL_NAMES
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.variants.kinds import KINDS
from sudoku.variants.looks import Reason
from sudoku.variants.lowering.tables import DIGITS_OF
from sudoku.variants.rule import Rule
from sudoku.words import listed

MOST_ENDS = 4  # the most pairs of end digits that a sentence lists
MOST_NEEDED_TOGETHER = 4  # digits of a quadruple
BETWEEN, OUTSIDE = "between them", "outside them"  # where a line's inner digits lie, compared with its ends


class Slope(Demand):
    """Each digit is greater than the one before it by at least `rise`, or less by that much if the slope `falls`."""

    def __init__(self, line: Sequence[int], rise: int, falls: bool) -> None:
        super().__init__(line)
        self.rise, self.falls = rise, falls

    def _limits(self, sheet: Sheet) -> Iterator[tuple[int, int, int]]:
        """Yield each cell, the digits that the cells before it allow, and its limit.

        The limit is its lowest allowed candidate, or its highest if the slope falls.
        """
        allowed = ALL_DIGITS
        for cell in self.cells:
            left = sheet[cell] & allowed
            limit = left.bit_length() if self.falls else lowest(left)
            yield cell, allowed, limit
            if not left:
                return
            allowed = from_to(1, limit - self.rise) if self.falls else from_to(limit + self.rise, 9)

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        return [(cell, allowed) for cell, allowed, _ in self._limits(sheet)]

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        """Yield a sentence for each run of cells that pass a limit along the line.

        A run starts at a cell that the earlier cells do not restrict, and ends at the last cell that loses a candidate.
        """
        runs: list[list[tuple[int, int, int]]] = []
        for cell, allowed, limit in self._limits(sheet):
            if not sheet[cell] & ~allowed:
                runs.append([])
            runs[-1].append((cell, allowed, limit))
        for (start, _, first), *rest in runs:
            while rest and rest[-1][0] not in lost:
                rest.pop()
            if rest:
                known = is_one_of(start, sheet[start]) if sheet[start].bit_count() == 1 else self._within(start, first)
                last, allowed, _ = rest.pop()
                ending = self._within(last, allowed.bit_length() if self.falls else lowest(allowed))
                yield f"{known}, so {listed([*(self._passed_on(*own) for own in rest), ending])}"

    def _within(self, cell: int, limit: int) -> str:
        return f"{CELL_NAMES[cell]} is {'at most' if self.falls else 'at least'} {limit}"

    def _passed_on(self, cell: int, allowed: int, limit: int) -> str:
        """A cell's limit, with any digits that it skips."""
        skipped = allowed & (from_to(limit + 1, 9) if self.falls else from_to(1, limit - 1))
        return self._within(cell, limit) + (f" (it has no {digits(skipped, 'or')})" if skipped else "")

    def impasse(self, sheet: Sheet, cell: int) -> str:
        return f"no candidate of {CELL_NAMES[cell]} is {'low' if self.falls else 'high'} enough"


class OtherBand(Partners):
    """Two cells whose digits are in different bands, such as low and high."""

    def __init__(self, cell: int, other: int, partners: Sequence[int], band: Callable[[int], str]) -> None:
        super().__init__(cell, other, partners)
        self.band = band  # what is said of a digit, such as "is low"

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        held = sheet[self.other]
        known = f"{is_one_of(self.other, held)}, which {self.band(lowest(held))}"
        yield f"{known}, so {outcome(sheet, lost)}"


class Ends(Demand):
    """A line whose two ends say which digits its inner cells may have."""

    def __init__(self, line: Sequence[int], allowed: Callable[[int, int], int], relation: str) -> None:
        super().__init__(line)
        self.allowed, self.relation = allowed, relation  # `allowed` takes the lower end and the higher
        self.ends, self.inner = (line[0], line[-1]), line[1:-1]

    def _pairs(self, sheet: Sheet, inner: Sequence[int]) -> list[tuple[int, int, int]]:
        """The pairs of end digits that leave each of these inner cells a candidate, with the digits that they allow."""
        firsts, lasts = (DIGITS_OF[sheet[end]] for end in self.ends)
        pairs = [(a, b, self.allowed(min(a, b), max(a, b))) for a in firsts for b in lasts]
        return [pair for pair in pairs if all(sheet[cell] & pair[2] for cell in inner)]

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        pairs = self._pairs(sheet, self.inner)
        for side, end in enumerate(self.ends):
            yield end, union(BIT[pair[side]] for pair in pairs)
        yield from ((cell, union(pair[2] for pair in pairs)) for cell in self.inner)

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        for side, end in enumerate(self.ends):
            if end in lost:
                supposed, other = sheet | {end: lost[end]}, CELL_NAMES[self.ends[1 - side]]
                alone = [cell for cell in self.inner if not self._pairs(supposed, [cell])]
                starved = CELL_NAMES[alone[0]] if alone else f"each of {cells(self.inner)}"
                yield (
                    f"with {digits(lost[end], 'or')} in {CELL_NAMES[end]}, no digit in {other} would leave "
                    f"{starved} a candidate {self.relation}"
                )
        if gone := union(lost.get(cell, 0) for cell in self.inner):
            yield f"{self._what_the_ends_are(sheet, gone)}, so no inner digit is {digits(gone, 'or')}"

    def _what_the_ends_are(self, sheet: Sheet, gone: int) -> str:
        pairs = sorted({(min(a, b), max(a, b)) for a, b, _ in self._pairs(sheet, self.inner)})
        least, most = pairs[0][0], max(high for _, high in pairs)
        if len(pairs) <= MOST_ENDS:
            return f"the ends can only be {', or '.join(map(listed, pairs))}"
        if self.relation == BETWEEN and not gone & from_to(least + 1, most - 1):
            return f"neither end is below {least} or above {most}"
        pairs_in_order = self._pairs(sheet, self.inner)
        ends = [is_one_of(end, union(BIT[pair[side]] for pair in pairs_in_order)) for side, end in enumerate(self.ends)]
        return ", and ".join(ends)

    def impasse(self, sheet: Sheet, cell: int) -> str:
        return f"no digits in {cells(self.ends)} leave every inner cell a candidate {self.relation}"


class Included(Demand):
    """A quadruple: if some of its digits have no more places than they need, those places hold nothing else."""

    def __init__(self, members: Sequence[int], wanted: Sequence[int]) -> None:
        super().__init__(members)
        self.wanted = sorted(wanted)

    def _tight(self, sheet: Sheet) -> Iterator[tuple[list[int], list[int]]]:
        """Yield each group of wanted digits, with repeats, that has no place to spare, and the group's places."""
        different = sorted(set(self.wanted))
        for size in sorted({*range(1, MOST_NEEDED_TOGETHER), len(different)}):
            for some in subsets(different, size):
                needed, mask = [digit for digit in self.wanted if digit in some], union(BIT[digit] for digit in some)
                places = [cell for cell in self.cells if sheet[cell] & mask]
                if len(places) <= len(needed):
                    yield needed, places

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        for needed, places in self._tight(sheet):
            if len(places) < len(needed):
                yield self.cells[0], 0
            yield from ((cell, union(BIT[digit] for digit in needed)) for cell in places)

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        for needed, places in self._tight(sheet):
            mask = union(BIT[digit] for digit in needed)
            if any(lost.get(cell, 0) & ~mask for cell in places):
                lost = {cell: own & mask if cell in places else own for cell, own in lost.items()}
                yield f"only {cells(places)} can take {listed(needed)}, which leaves no room there for another digit"

    def impasse(self, sheet: Sheet, cell: int) -> str:
        short = [needed for needed, places in self._tight(sheet) if len(places) < len(needed)]
        return f"there is no room for {listed(short[0] if short else self.wanted)}"


class Index(Demand):
    """An indexer. If it is the nth of nine cells and holds the digit d, then the dth of those cells holds n."""

    def __init__(self, cell: int, targets: Sequence[int], is_unit: bool) -> None:
        super().__init__(targets)
        self.cell, self.wanted, self.is_unit = cell, targets.index(cell) + 1, is_unit

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        wanted = BIT[self.wanted]
        yield self.cell, sum(BIT[digit] for digit, target in enumerate(self.cells, 1) if sheet[target] & wanted)
        for digit, target in enumerate(self.cells, 1):
            if sheet[self.cell] == BIT[digit]:
                yield target, wanted
            if self.is_unit and not sheet[self.cell] & BIT[digit]:
                yield target, ~wanted
            if self.is_unit and sheet[target] == wanted:
                yield self.cell, BIT[digit]

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        name, wanted = CELL_NAMES[self.cell], BIT[self.wanted]
        found = [digit for digit, target in enumerate(self.cells, 1) if sheet[target] == wanted]
        if self.cell in lost and self.is_unit and found:
            yield f"{is_one_of(self.cells[found[0] - 1], wanted)}, so {name} is {found[0]}"
        elif self.cell in lost:
            targets = [self.cells[digit - 1] for digit in DIGITS_OF[lost[self.cell]]]
            yield f"{cells(targets)} cannot be {self.wanted}, so {name} is not {digits(lost[self.cell], 'or')}"
        others = {digit: target for digit, target in enumerate(self.cells, 1) if target in lost and target != self.cell}
        if others and sheet[self.cell].bit_count() == 1:
            target = self.cells[lowest(sheet[self.cell]) - 1]
            yield f"{is_one_of(self.cell, sheet[self.cell])}, so {is_one_of(target, wanted)}"
        elif others:
            yield f"{name} cannot be {listed(others, 'or')}, so {cells(others.values())} cannot be {self.wanted}"

    def impasse(self, sheet: Sheet, cell: int) -> str:
        return f"{CELL_NAMES[self.cell]} cannot point to a {self.wanted}"


def _slopes(line: Sequence[int], rise: int) -> list[Demand]:
    return [Slope(line, rise, falls=False), Slope(line[::-1], rise, falls=True)]


def _bands(clue: Clue, band: Callable[[int], str]) -> list[Demand]:
    pairs = clue.primitives.pairs
    return [OtherBand(*ends, pair.relation, band) for pair in pairs for ends in (pair[:2], (pair.second, pair.first))]


def _of_pairs(clue: Clue, geometry: Geometry) -> list[Demand]:
    pairs = clue.primitives.pairs
    return [own for pair in pairs for own in Partners.both_ways(pair, geometry.sees(pair.first, pair.second))]


def _of_primitives(clue: Clue, geometry: Geometry, is_stated: bool) -> list[Demand]:
    own = clue.primitives
    return [
        *_of_pairs(clue, geometry),
        *map(Combinations, own.groups),
        *(Totals(rule, is_stated) for rule in own.sums),
        *(demand for twins in own.twins for demand in SameDigits.both_ways(twins)),
        *map(Spelling, own.automata),
    ]


def _of_rule(rule: Rule, clue: Clue, geometry: Geometry) -> list[Demand]:
    kind, line = KINDS[rule.kind], rule.cells
    match kind.reason:
        case Reason.RISING:
            return _slopes(line, 1)
        case Reason.NEVER_FALLING:
            return _slopes(line, 0)
        case Reason.FIRST_IS_GREATER:
            return [own for pair in clue.primitives.pairs for own in _slopes((pair.second, pair.first), 1)]
        case Reason.FIRST_IS_LESS:
            return [own for pair in clue.primitives.pairs for own in _slopes((pair.first, pair.second), 1)]
        case Reason.THIRDS:
            return _bands(clue, lambda digit: f"is {('low', 'middle', 'high')[(digit - 1) // 3]}")
        case Reason.REMAINDERS:
            return _bands(clue, lambda digit: f"leaves the remainder {digit % rule.numbers[0]}")
        case Reason.BETWEEN_THE_ENDS:
            return [Ends(line, lambda low, high: from_to(low + 1, high - 1), BETWEEN)]
        case Reason.OUTSIDE_THE_ENDS:
            gap = rule.numbers[0]
            outside = Ends(
                line, lambda low, high: ALL_DIGITS & ~from_to(low, high) if high - low >= gap else 0, OUTSIDE
            )
            return [*_of_pairs(clue, geometry), outside]
        case Reason.CELL_POINTED_AT:
            targets = [pair.second for pair in clue.primitives.pairs]
            return [Index(line[0], targets, is_unit=geometry.shared_unit(*targets) is not None)]
        case Reason.ROOM_FOR_DIGITS:
            return [Included(line, rule.numbers)]
        case Reason.PLACES_OF_CRUSTS:
            return [Sandwich(line, rule.numbers[0])]
        case Reason.LENGTH_OF_SUM:
            return [XSum(line, rule.numbers[0])]
        case Reason.DIGITS_SEEN:
            return [Skyline(line, rule.numbers[0])]
    return _of_primitives(clue, geometry, is_stated=bool(kind.look.statement and clue.equation))


def demands_of(clue: Clue, geometry: Geometry) -> list[Demand]:
    """The demands of a clue. Digits that meet them all, with no repeat among peers, satisfy the clue."""
    if clue.rule and not clue.leftovers:
        return _of_rule(clue.rule, clue, geometry)
    return _of_primitives(clue, geometry, is_stated=True)
