"""What a sum demands: the least and the most that each of its cells can be."""

from collections.abc import Iterable, Iterator, Sequence

from sudoku.explaining.names import cells
from sudoku.explaining.variants.arithmetic import from_to, lowest, totals_of_peers
from sudoku.explaining.variants.demands import Demand, Sheet, as_ranges, outcome
from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT
from sudoku.variants.lowering.primitives import Part, Sum
from sudoku.variants.lowering.tables import DIGITS_OF

MOST_SPELLED_OUT = 12  # cells


def _added(parts: Sequence[Part]) -> str:
    terms = sorted((cell, abs(part.weight)) for part in parts for cell in part.cells)
    times = "\N{MULTIPLICATION SIGN}"
    return " + ".join(
        CELL_NAMES[cell] if weight == 1 else f"{weight} {times} {CELL_NAMES[cell]}" for cell, weight in terms
    )


def _totals(parts: Sequence[Part], sheet: Sheet) -> set[int]:
    """The totals that the parts can have together, ignoring any repeat between one part and another."""
    found = {0}
    for weight, members in parts:
        own = totals_of_peers(tuple([sheet[cell] for cell in members]))
        found = {so_far + abs(weight) * total for so_far in found for total in own}
    return found


def _in_short(parts: Sequence[Part]) -> str:
    """A very long side of a sum is spelled out once, in the rule, and after that only counted."""
    count = sum(len(part.cells) for part in parts)
    return _added(parts) if count <= MOST_SPELLED_OUT else f"the total of {count} other cells of the sum"


def _can_be(parts: Sequence[Part], totals: set[int]) -> str:
    return f"{_in_short(parts)} {'is' if len(totals) == 1 else 'can only be'} {as_ranges(totals)}"


class Totals(Demand):
    """A sum: the total of the `plus` side equals the total of the `minus` side, plus `total`."""

    def __init__(self, rule: Sum, is_stated: bool) -> None:
        super().__init__(cell for part in rule.parts for cell in part.cells)
        self.plus = [part for part in rule.parts if part.weight > 0]
        self.minus = [part for part in rule.parts if part.weight < 0]
        self.total = rule.total
        is_plain = self.plus and self.minus and not self.total
        self.equation = f"{_added(self.plus)} = {_added(self.minus)}" if is_plain and not is_stated else ""

    def _seen_from(self, cell: int) -> tuple[int, list[Part], list[Part], int]:
        """The cell's weight, the rest of its side, the other side, and how much more its side totals."""
        is_added = any(cell in part.cells for part in self.plus)
        own, opposite, more = (self.plus, self.minus, self.total) if is_added else (self.minus, self.plus, -self.total)
        weight = next(abs(part.weight) for part in own if cell in part.cells)
        rest = [Part(part.weight, left) for part in own if (left := tuple(c for c in part.cells if c != cell))]
        return weight, rest, opposite, more

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        if _totals(self.plus, sheet).isdisjoint(self.total + total for total in _totals(self.minus, sheet)):
            yield self.cells[0], 0
            return
        for cell in self.cells:
            weight, rest, opposite, more = self._seen_from(cell)
            beside, wanted = _totals(rest, sheet), {more + total for total in _totals(opposite, sheet)}
            possible = [
                d for d in DIGITS_OF[sheet[cell]] if not wanted.isdisjoint([weight * d + own for own in beside])
            ]
            yield cell, sum([BIT[digit] for digit in possible])

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        if self.equation:
            yield self.equation
        for cell, mask in lost.items():
            weight, rest, opposite, more = self._seen_from(cell)
            beside, across = _totals(rest, sheet), _totals(opposite, sheet)
            most, least = (more + max(across) - min(beside)) // weight, -((max(beside) - more - min(across)) // weight)
            sides = [(side, totals) for side, totals in ((rest, beside), (opposite, across)) if side]
            if mask & from_to(least, most) or least == most:
                known = " and ".join(_can_be(*side) for side in sides) or "it is alone in the sum"
                yield f"{known}, so {outcome(sheet, {cell: mask})}"
                continue
            for is_too_high, is_any in ((True, mask >> most), (False, lowest(mask) < least)):
                if is_any:
                    known = " and ".join(_bound(side, own, (side is rest) == is_too_high) for side, own in sides)
                    limit = f"at most {most}" if is_too_high else f"at least {least}"
                    yield f"{known}, so {CELL_NAMES[cell]} is {limit}"

    def impasse(self, sheet: Sheet, cell: int) -> str:
        sides = [(side, _totals(side, sheet)) for side in (self.plus, self.minus) if side]
        if not all(totals for _, totals in sides):
            return f"{cells(self.cells)} have too few digits between them"
        return f"the sum fails, as {' and '.join(_can_be(*side) for side in sides)}"


def _bound(parts: Sequence[Part], totals: set[int], is_least: bool) -> str:
    if len(totals) == 1:
        return _can_be(parts, totals)
    return f"{_in_short(parts)} is {f'at least {min(totals)}' if is_least else f'at most {max(totals)}'}"
