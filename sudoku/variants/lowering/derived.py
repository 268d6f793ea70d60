"""Sums that follow from the others. They change no solution, but end hopeless branches far sooner.

Some whole units have a known total, 45 for each. Take away the cages that lie
mostly in them, and what is left is an equation between the *innies*, their cells
in none of those cages, and the *outies*, the cages' cells that stick out.
"""

from collections.abc import Iterator
from itertools import accumulate, combinations
from operator import or_

from sudoku.grid import COLUMNS, ROWS
from sudoku.variants.lowering.model import Model, cell_set, cells_in

P = dict(one=8, two=6, regs=3, rest=1)


def _areas(model: Model) -> Iterator[int]:
    yield from map(cell_set, model.units)
    for lines in (ROWS, COLUMNS):
        for first in range(9):
            yield from accumulate(map(cell_set, lines[first:]), or_)
    regions = [cell_set(region) for region in model.regions]
    for size in range(2, P["regs"] + 1):
        yield from map(sum, combinations(regions, size))


def add_derived_sums(model: Model) -> None:
    cages = [(cell_set(cells), total) for cells, total in model.cages]
    for weights, total in model.equations:
        if set(weights.values()) == {1}:
            cages.append((cell_set(tuple(weights)), total))
    if not cages:
        return
    known = {(members, 0) for members, _ in cages} | {(0, 0)}
    for area in dict.fromkeys(_areas(model)):
        touching = [
            ((members & area).bit_count() / members.bit_count(), members, total)
            for members, total in cages
            if members & area
        ]
        touching.sort(reverse=True)
        options = []
        covered, rest = 0, 5 * area.bit_count()
        for share, members, total in touching:
            if not members & covered:
                covered |= members
                rest -= total
                options.append((share, area & ~covered, covered & ~area, rest))
        if not options:
            continue
        chosen = [min(options, key=lambda option: (option[1] | option[2]).bit_count()), options[-1]]
        chosen += [option for option in options if option[0] == 1][-1:]
        for _, innies, outies, rest in chosen:
            if innies < outies:
                innies, outies, rest = outies, innies, -rest
            most = P["two"] if outies else P["one"]
            if (innies | outies).bit_count() <= most and (innies, outies) not in known:
                known.add((innies, outies))
                model.balance(cells_in(innies), cells_in(outies), rest)
