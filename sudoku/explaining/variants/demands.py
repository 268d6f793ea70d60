"""The things that any clue asks of its cells. Each *demand* works out what it rules out, and can say why.

A *sheet* has the candidates of a few cells, as a player's scrap paper does. A filled cell has just its digit.
"""

from collections.abc import Iterable, Iterator, Sequence
from struct import iter_unpack
from typing import TypeAlias

from sudoku.explaining.names import cells, digits
from sudoku.explaining.variants.arithmetic import fitting, kept_by, lowest, union
from sudoku.explaining.variants.combinations import Fits, either, why_misplaced
from sudoku.grid import CELL_NAMES
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.variants.lowering.primitives import Automaton, Group, Pair, Twins
from sudoku.variants.lowering.tables import DIGITS, DIGITS_OF
from sudoku.words import listed

Sheet: TypeAlias = dict[int, int]
FEW_DIGITS = 3  # that are named as what a cell would have to be


def is_one_of(cell: int, mask: int) -> str:
    return f"{CELL_NAMES[cell]} is {digits(mask, 'or')}"


def outcome(sheet: Sheet, lost: Sheet) -> str:
    """What some cells are left with, or else what they lose, whichever is shorter."""
    alike: dict[str, list[int]] = {}
    for cell, mask in lost.items():
        kept = sheet[cell] & ~mask
        is_shorter = 0 < kept.bit_count() <= mask.bit_count()
        alike.setdefault(digits(kept, "or") if is_shorter else f"not {digits(mask, 'or')}", []).append(cell)
    return ", and ".join(f"{cells(own)} {'is' if len(own) == 1 else 'are'} {what}" for what, own in alike.items())


def as_ranges(numbers: Iterable[int]) -> str:
    """Such as "4, 6 to 9 or 12"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return listed((own for run in runs for own in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run)), "or")


class Demand:
    source = ""  # the name of its clue, if a step has two

    def __init__(self, members: Iterable[int]) -> None:
        self.cells = tuple(members)
        self._known: dict[tuple[int, ...], Sheet] = {}

    def start_from(self, sheet: Sheet) -> None:
        """No later sheet has more candidates than this, so what it rules out need never be mentioned."""

    def lost(self, sheet: Sheet) -> Sheet:
        """The candidates that it rules out. If it cannot be met, some cell loses them all."""
        masks = tuple([sheet[cell] for cell in self.cells])
        if masks not in self._known:
            lost: Sheet = {}
            for cell, kept in self.kept(sheet):
                if sheet[cell] & ~kept:
                    lost[cell] = lost.get(cell, 0) | sheet[cell] & ~kept
            self._known[masks] = lost
        return self._known[masks]

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        """Some of its cells, each with a mask that its digit is in."""
        raise NotImplementedError

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        """Sentences that say why some of what it rules out is lost."""
        for cell, mask in lost.items():
            yield f"no way to fill its cells has {digits(mask, 'or')} in {CELL_NAMES[cell]}"

    def label(self, sheet: Sheet, cell: int) -> str:
        """The reason for a cell's loss in a few words, to stand in brackets."""
        return self.source

    def impasse(self, sheet: Sheet, cell: int) -> str:
        """What has gone wrong, if it takes this cell's last candidate."""
        return f"{CELL_NAMES[cell]} has no candidate left"

    def forks(self, sheet: Sheet) -> Iterable[tuple[int, list[int]]]:
        """Digits that it needs somewhere, each with its places."""
        return []


class NoRepeat(Demand):
    """Peers: a digit that one of them is sure of is in none of the others."""

    def __init__(self, members: Iterable[int], name: str) -> None:
        super().__init__(members)
        self.source = name

    def _sure(self, sheet: Sheet) -> Iterator[tuple[list[int], int]]:
        """Some cells, and the digits that they use up."""
        return (([cell], sheet[cell]) for cell in self.cells if sheet[cell].bit_count() == 1)

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        return [(cell, ~mask) for users, mask in self._sure(sheet) for cell in self.cells if cell not in users]

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        for users, mask in self._sure(sheet):
            if losers := [cell for cell in lost if lost[cell] & mask and cell not in users]:
                known = f"{cells(users)} {'is' if len(users) == 1 else 'use up'} {digits(mask)}"
                yield f"{known}, so {cells(losers)} cannot be {digits(mask, 'or')} ({self.source})"

    def impasse(self, sheet: Sheet, cell: int) -> str:
        twins = [own for own in self.cells if sheet[own] == sheet[cell]]
        if sheet[cell].bit_count() == 1 and len(twins) > 1:
            return f"{cells(twins[:2])} are both {digits(sheet[cell])}"
        return super().impasse(sheet, cell)


class UsedUp(NoRepeat):
    """Peers: some of them with only as many digits as cells leave none of those to the others."""

    def _sure(self, sheet: Sheet) -> Iterator[tuple[list[int], int]]:
        for mask in dict.fromkeys([sheet[cell] for cell in self.cells]):
            users = [cell for cell in self.cells if not sheet[cell] & ~mask]
            if 1 < mask.bit_count() <= len(users):
                yield users[: mask.bit_count()], mask

    def label(self, sheet: Sheet, cell: int) -> str:
        used = [
            f"{cells(own)} use up {digits(mask)}"
            for own, mask in self._sure(sheet)
            if cell not in own and mask & sheet[cell]
        ]
        return f"{', and '.join(used)} in {self.source}"


class APlace(Demand):
    """A unit must have a digit in one of these cells."""

    def __init__(self, places: Iterable[int], digit: int, unit: str) -> None:
        super().__init__(places)
        self.digit, self.unit = digit, unit

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        places = [cell for cell in self.cells if sheet[cell] & BIT[self.digit]]
        return [((places or self.cells)[0], BIT[self.digit])] if len(places) < 2 else []

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        yield f"that leaves {cells(lost)} as the last place for {self.digit} in {self.unit}"

    def label(self, sheet: Sheet, cell: int) -> str:
        return f"its last place in {self.unit}" if sheet[cell] & BIT[self.digit] else ""

    def impasse(self, sheet: Sheet, cell: int) -> str:
        return f"{self.unit} has no place for {self.digit}"

    def forks(self, sheet: Sheet) -> Iterable[tuple[int, list[int]]]:
        return [(self.digit, [cell for cell in self.cells if sheet[cell] & BIT[self.digit]])]


class AMatch(APlace):
    """A unit has a digit on one side of some leftovers, so it is in one of these cells, which are the other side."""

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        yield f"so the other side has {self.digit} too, and only {cells(lost)} can take it"

    def label(self, sheet: Sheet, cell: int) -> str:
        return f"to match the {self.digit} of {self.unit}" if sheet[cell] & BIT[self.digit] else ""

    def impasse(self, sheet: Sheet, cell: int) -> str:
        return f"{cells(self.cells)} cannot match the {self.digit} of {self.unit}"


class Partners(Demand):
    """A cell's digit needs a partner in one other cell."""

    def __init__(self, cell: int, other: int, partners: Sequence[int]) -> None:
        super().__init__((cell, other))
        self.cell, self.other, self.partners = cell, other, partners  # a mask for each of the cell's digits

    @classmethod
    def both_ways(cls, pair: Pair, are_peers: bool) -> list["Partners"]:
        forward = [mask & ~BIT[digit] if are_peers else mask for digit, mask in enumerate(pair.relation, 1)]
        backward = [sum(BIT[own] for own in DIGITS if forward[own - 1] & BIT[digit]) for digit in DIGITS]
        return [cls(pair.first, pair.second, forward), cls(pair.second, pair.first, backward)]

    def _going_with(self, mask: int) -> int:
        """The cell's digits that have a partner among these."""
        return sum([BIT[digit] for digit in DIGITS if self.partners[digit - 1] & mask])

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        return [(self.cell, self._going_with(sheet[self.other]))]

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        mask, held = lost[self.cell], sheet[self.other]
        name, other = CELL_NAMES[self.cell], CELL_NAMES[self.other]
        needed = union(self.partners[digit - 1] for digit in DIGITS_OF[mask])
        if list(self.partners) == BIT[1:]:
            lacks = f"is {digits(held)}" if held.bit_count() == 1 else f"cannot be {digits(mask, 'or')}"
            yield f"{name} must match {other}, which {lacks}"
        elif held.bit_count() <= needed.bit_count():
            yield f"{is_one_of(self.other, held)}, so {outcome(sheet, lost)}"
        else:
            if lonely := mask & ~self._going_with(ALL_DIGITS):
                is_mutual = not lonely & union(self.partners)  # so it is true of both cells
                yield f"no digit can be the partner of {digits(lonely, 'or')}{'' if is_mutual else f' in {name}'}"
            if needed:
                wanted = f"{digits(mask & ~lonely, 'or')} in {name} would need {digits(needed, 'or')} in {other}"
                yield f"{wanted}, which has no such candidate"

    def impasse(self, sheet: Sheet, cell: int) -> str:
        needed = self._going_with(sheet[self.other])
        if sheet[cell].bit_count() == sheet[self.other].bit_count() == 1:
            return f"{cells(sorted(self.cells))} break the rule"
        if 0 < needed.bit_count() <= FEW_DIGITS:
            return f"{CELL_NAMES[cell]} would have to be {digits(needed, 'or')}, which it cannot"
        return f"no candidate of {CELL_NAMES[cell]} goes with {CELL_NAMES[self.other]}"


class Combinations(Demand):
    """Peers that take one of some sets of digits."""

    def __init__(self, group: Group) -> None:
        super().__init__(group.cells)
        self.combinations = list(group.combinations)
        self.joint = "+" if len({sum(DIGITS_OF[own]) for own in group.combinations}) == 1 else ""

    def start_from(self, sheet: Sheet) -> None:
        self.combinations = self._fits(sheet).combinations

    def _fits(self, sheet: Sheet) -> Fits:
        return Fits(list(self.cells), fitting([sheet[cell] for cell in self.cells], self.combinations), self.joint)

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        masks = [sheet[cell] for cell in self.cells]
        return zip(self.cells, kept_by(masks, fitting(masks, self.combinations)), strict=True)

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        fits = self._fits(sheet)
        yield f"{cells(self.cells)} can only take {either(fits.combinations, self.joint)}"
        yield from why_misplaced(fits, lost, sheet)

    def impasse(self, sheet: Sheet, cell: int) -> str:
        return f"{cells(self.cells)} can no longer take {either(self.combinations, self.joint)}"


class SameDigits(Demand):
    """Some cells hold the digits that as many others do."""

    def __init__(self, own: Sequence[int], others: Sequence[int]) -> None:
        super().__init__((*own, *others))
        self.own, self.others = own, others

    @classmethod
    def both_ways(cls, twins: Twins) -> list["SameDigits"]:
        return [cls(twins.left, twins.right), cls(twins.right, twins.left)]

    def _unmatched(self, sheet: Sheet) -> tuple[list[int], list[int], list[int]]:
        """The cells of each side without those that are sure of the same digit, and those digits."""
        own, others, matched = [], list(self.others), []
        for cell in self.own:
            same = [other for other in others if sheet[other] == sheet[cell] and sheet[cell].bit_count() == 1]
            if same:
                others.remove(same[0])
                matched.append(lowest(sheet[cell]))
            else:
                own.append(cell)
        return own, others, matched

    def _owed(self, sheet: Sheet, own: list[int], others: list[int]) -> Iterator[tuple[list[int], list[int]]]:
        """Other cells that are sure of one digit, and its places on this side, if there are none to spare."""
        for mask in dict.fromkeys(sheet[other] for other in others if sheet[other].bit_count() == 1):
            sure, places = [other for other in others if sheet[other] == mask], [c for c in own if sheet[c] & mask]
            if len(places) <= len(sure):
                yield sure, places

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        own, others, _ = self._unmatched(sheet)
        held = union(sheet[other] for other in others)
        yield from ((cell, held) for cell in own)
        for sure, places in self._owed(sheet, own, others):
            yield from [(cell, sheet[sure[0]]) for cell in places] if len(places) == len(sure) else [(own[0], 0)]

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        own, others, matched = self._unmatched(sheet)
        opening = f"apart from the {listed(sorted(matched))} that both sides have, " if matched else ""
        for sure, places in self._owed(sheet, own, others):
            if any(cell in lost for cell in places):
                lost = {cell: mask for cell, mask in lost.items() if cell not in places}
                yield f"{opening}only {cells(places)} can match the {digits(sheet[sure[0]])} in {cells(sure)}"
        if lost:
            gone = digits(union(lost.values()), "or")
            yield f"{opening}{cells(others)} cannot have {gone}, so neither can {cells(own, 'or')}"

    def impasse(self, sheet: Sheet, cell: int) -> str:
        own, others, _ = self._unmatched(sheet)
        return f"{cells(own)} cannot match {cells(others)}"

    def forks(self, sheet: Sheet) -> Iterable[tuple[int, list[int]]]:
        own, others, _ = self._unmatched(sheet)
        owed = dict.fromkeys(sheet[other] for other in others if sheet[other].bit_count() == 1)
        return [(lowest(mask), [cell for cell in own if sheet[cell] & mask]) for mask in owed]


class Spelling(Demand):
    """The digits must spell a path of an automaton. It serves a kind that has no reason of its own."""

    def __init__(self, automaton: Automaton) -> None:
        super().__init__(automaton.cells)
        self.edges = list(iter_unpack("4H", automaton.paths.edges))

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        reached, open_edges = {0}, []
        for state, target, mask, place in self.edges:
            if state in reached and mask & sheet[self.cells[place]]:
                reached.add(target)
                open_edges.append((state, target, mask, place))
        useful, kept = {len(self.edges)}, [0] * len(self.cells)
        for state, target, mask, place in reversed(open_edges):
            if target in useful:
                useful.add(state)
                kept[place] |= mask
        return zip(self.cells, kept, strict=True)

    def impasse(self, sheet: Sheet, cell: int) -> str:
        return "the clue cannot be filled"
