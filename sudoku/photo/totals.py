"""The readings of a killer's cages that add up. Arithmetic may settle a doubtful total or wall, and no sure one."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

from sudoku.geometry import CellList
from sudoku.photo.borders import BORDER_CELLS, groups_between, walls_around
from sudoku.photo.cages import EVENS, Cages
from sudoku.photo.division import Division, Group
from sudoku.photo.givens import FAR_FETCHED, LEAST_WORTH_TRYING, MOST_CORRECTIONS
from sudoku.photo.network import SURE
from sudoku.photo.outlines import Array
from sudoku.variants.formats.maps import GRID_TOTAL, fitting_totals

MOST_WALL_READINGS, MOST_TOTAL_READINGS = 32, 300
STRAY_TOTAL = 0.2  # the likelihood that what is surely a number, but is not its cage's total, is a pencil mark
SURELY_A_WALL = 0.999  # under this, a wall inside a cage may be a stroke of something else

Option = TypeVar("Option")


def as_seen(cages: Cages) -> Division:
    """By eye alone."""
    groups = _caged(cages, cages.walls > EVENS)
    totals = [cages.totals[_total_cell(cages, cells)] for cells in groups]
    return _division(cages, groups, [int(own[1:].argmax()) + 1 if own[0] < SURE else None for own in totals])


def divisions_of(cages: Cages) -> list[tuple[float, Division]]:
    """Those in which each total fits its cage and all make 405, with their likelihoods, and the likeliest first."""
    seen, found = set(as_seen(cages).groups), dict[Division, float]()
    doubtful = np.flatnonzero(np.abs(cages.walls - EVENS) < SURE - EVENS)
    options = [
        [(min(1, odds), True), (min(1, 1 / odds), False)]
        for odds in cages.walls[doubtful] / (1 - cages.walls[doubtful])
    ]
    for wall_likelihood, choices in _likeliest(options, MOST_WALL_READINGS):
        is_wall = cages.walls > EVENS
        is_wall[doubtful] = choices
        if (cages.walls[~walls_around(groups_between(is_wall))] >= SURELY_A_WALL).any():
            continue
        groups = _caged(cages, is_wall)
        covers_grid = sum(map(len, groups)) == 81
        for likelihood, totals in _total_readings(cages, groups, covers_grid):
            if sum(totals) == GRID_TOTAL or not covers_grid:
                division = _division(cages, groups, totals)
                if len(set(division.groups) - seen) <= MOST_CORRECTIONS:
                    found.setdefault(division, wall_likelihood * likelihood)
    return sorted(((own, division) for division, own in found.items() if own >= FAR_FETCHED), key=lambda one: -one[0])


def has_sure_total(cages: Cages, group: Group) -> bool:
    return bool(group.total and cages.totals[_total_cell(cages, group.cells), group.total] >= SURE)


def _total_readings(cages: Cages, groups: list[CellList], covers_grid: bool) -> list[tuple[float, tuple[int, ...]]]:
    """Where every total but one was read surely, that one is what the others leave of 405, whatever it looks like."""
    options = [_options(cages, cells) for cells in groups]
    chances = cages.totals[[_total_cell(cages, cells) for cells in groups], 1:]
    is_sure = chances.max(1) >= SURE
    if covers_grid and is_sure.sum() == cages.sure_total_count == len(groups) - 1:
        index, rest = int(is_sure.argmin()), GRID_TOTAL - int((chances[is_sure].argmax(1) + 1).sum())
        options[index] = [(1.0, rest)] if rest in fitting_totals(groups[index]) else []
    return _likeliest(options, MOST_TOTAL_READINGS)


def _caged(cages: Cages, is_wall: Array) -> list[CellList]:
    """The groups that have an outline or a total."""
    is_caged = cages.is_outlined | (cages.totals[:, 0] < EVENS)
    return [cells for cells in groups_between(is_wall) if is_caged[list(cells)].mean() > EVENS or is_caged[cells[0]]]


def _total_cell(cages: Cages, cells: CellList) -> int:
    """A total stands in the first cell of its cage's top row, or at times in another of its top left corners."""
    corners = [cell for cell in cells if cell - 9 not in cells and (cell % 9 == 0 or cell - 1 not in cells)]
    return cells[0] if cages.totals[cells[0], 0] < EVENS else min(corners, key=lambda cell: cages.totals[cell, 0])


def _options(cages: Cages, cells: CellList) -> list[tuple[float, int]]:
    """The totals that this cage may have, each with its likelihood against that of the plainest reading."""
    own_cell = _total_cell(cages, cells)
    chances = cages.totals[own_cell]
    has_stray = any(cages.totals[cell, 0] < EVENS for cell in cells if cell != own_cell)
    least = SURE if chances.max() >= SURE else LEAST_WORTH_TRYING
    scale = (STRAY_TOTAL if has_stray else 1) / chances.max()
    return [(chances[total] * scale, total) for total in fitting_totals(cells) if chances[total] >= least]


def _likeliest(options: Iterable[list[tuple[float, Option]]], most: int) -> list[tuple[float, tuple[Option, ...]]]:
    """The likeliest ways to take one option from each list."""
    ways: list[tuple[float, tuple[Option, ...]]] = [(1.0, ())]
    for own in options:
        ways = [(so_far * likelihood, (*taken, option)) for so_far, taken in ways for likelihood, option in own]
        ways = sorted(ways, key=lambda way: -way[0])[:most]
    return ways


def _division(cages: Cages, groups: list[CellList], totals: Sequence[int | None]) -> Division:
    is_wall = walls_around(groups_between(cages.walls > EVENS))
    in_doubt = set(BORDER_CELLS[np.where(is_wall, cages.walls, 1 - cages.walls) < SURE].ravel().tolist())

    def is_doubtful(cells: CellList, total: int | None) -> bool:
        return not has_sure_total(cages, Group(cells, total)) or not in_doubt.isdisjoint(cells)

    return Division(tuple(Group(*pair, is_doubtful(*pair)) for pair in zip(groups, totals, strict=True)))
