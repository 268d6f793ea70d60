"""Death blossom: each candidate of a *stem* cell rules its digit out of an almost locked set, a *petal*.

Whichever candidate is true, its petal must then hold a digit z. So a cell that sees every z of every petal is not z.
"""

from numba import int64

from sudoku.kernel.logic.board import draft, drop, note
from sudoku.kernel.logic.layout import HALF, MOST_STEPS, NONE, PROOF_SPACE, Candidates, Engine, Web
from sudoku.kernel.logic.rivals import find_plain_rivals
from sudoku.kernel.logic.web import CELLS, PLAIN_LENGTH, SETS, find_strong_links, rules_out, write_chain
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import scratch
from sudoku.kernel.tables import SIZE
from sudoku.terms import BY_CELL


@routine
def _list_petals(web: Web, now: Candidates, stem: int, digit: int) -> None:
    """Add to `reached` the strong links that start from an end which this digit in the stem makes false."""
    geometry = now.geometry
    for nth in range(geometry.unit_counts[stem]):
        unit = geometry.units_of[stem][nth]
        others = positions = now.places[unit][digit] & ~(1 << geometry.positions[stem][nth])
        while positions:
            end = web.numbers[unit][digit][positions] - 1
            link = NONE if end == NONE else web.ends[end].first_link
            while link != NONE and web.reached_count < MOST_STEPS:
                petal = web.reached[web.reached_count]
                petal.false_end, petal.link, petal.length = end, link, web.links[link].length
                web.reached_count, link = web.reached_count + 1, web.links[link].next
            positions = positions - 1 & others


@routine
def _smallest_petal(web: Web, first: int, stop: int, cell: int, z: int) -> int:
    """Among some listed petals, the smallest that rules z out of a cell, or NONE."""
    best = NONE
    for index in range(first, stop):
        end = web.ends[web.links[web.reached[index].link].to]
        if (
            end.digit == z
            and rules_out(end, cell, z)
            and (best == NONE or web.reached[index].length < web.reached[best].length)
        ):
            best = index
    return best


@routine
def _note_blossom(engine: Engine, technique: int, stem: int, z: int, petals: int) -> None:
    search, web = engine.searches[0], engine.web
    blossom = draft(search.board, technique, 0, 0)
    blossom.subtype, blossom.choice = BY_CELL, stem
    for half in range(2):
        common = -1
        for i in range(petals):
            common &= web.ends[web.links[web.reached[web.path[i]].link].to].rivals[z][half]
        for i in bits(common):
            drop(search.board, HALF * half + i, 1 << z)
    for i in range(petals):
        blossom.complexity += PLAIN_LENGTH + web.reached[web.path[i]].length
    if search.written < PROOF_SPACE // 2:
        blossom.chain = write_chain(search, web, petals)
        note(search.board)


@routine
def death_blossoms(engine: Engine, technique: int) -> None:
    """Find death blossoms whose stem has three or more candidates. A stem with two is left to the chains."""
    web, now = engine.web, engine.searches[0].board.now
    find_plain_rivals(web, now)
    find_strong_links(web, now, CELLS | SETS, MOST_STEPS)
    # `doomed` holds two sets of cells for each digit, of two ints each: the cells that lose the digit in every case of
    # the stem so far, and then those that lose it in the present case.
    bounds, doomed = scratch(int64, 10), scratch(int64, 36)
    for stem in range(81):
        if SIZE[now.masks[stem]] < 3:
            continue
        web.reached_count = bounds[0] = petals = 0
        for i in range(18):
            doomed[i] = -1
        for digit in bits(now.masks[stem]):
            _list_petals(web, now, stem, digit)
            petals += 1
            bounds[petals] = web.reached_count
            for i in range(18):
                doomed[18 + i] = 0
            for index in range(bounds[petals - 1], bounds[petals]):
                end = web.ends[web.links[web.reached[index].link].to]
                doomed[18 + 2 * end.digit] |= end.rivals[end.digit][0]
                doomed[19 + 2 * end.digit] |= end.rivals[end.digit][1]
            for i in range(18):
                doomed[i] &= doomed[18 + i]
        for i in range(18):
            for bit in bits(doomed[i]):
                for petal in range(petals):
                    web.path[petal] = _smallest_petal(
                        web, bounds[petal], bounds[petal + 1], HALF * (i % 2) + bit, i // 2
                    )
                _note_blossom(engine, technique, stem, i // 2, petals)
