"""Checks of the order and spacing of the digits along a line."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from sudoku.geometry import CellList
from sudoku.variants.checks import Findings, RuledGrid, breach
from sudoku.variants.checks.groups import repeated_digits
from sudoku.variants.groupings import Pair
from sudoku.variants.rule import Rule
from sudoku.words import counted, listed


def within_steps(line: CellList, steps: int) -> Iterator[Pair]:
    for place, cell in enumerate(line):
        for later in line[place + 1 : place + 1 + steps]:
            yield cell, later


def filled_cells(rule: Rule, grid: RuledGrid) -> list[int]:
    return [cell for cell in rule.cells if grid.digits[cell]]


def thermo(rule: Rule, grid: RuledGrid) -> Findings:
    filled = [(place, cell) for place, cell in enumerate(rule.cells) if grid.digits[cell]]
    for (start, low), (end, high) in pairwise(filled):
        rise = grid.digits[high] - grid.digits[low]
        if rise < end - start:
            problem = "does not rise" if rise <= 0 else "has no room to rise"
            yield breach(rule, "thermometer", f"{problem} from {grid.spell([low])} to {grid.spell([high])}")
            return
    for place, cell in filled:
        cells_after = len(rule.cells) - 1 - place
        if not place < grid.digits[cell] <= 9 - cells_after:
            yield breach(rule, "thermometer", f"has no room for {grid.spell([cell])}")
            return


def slow_thermo(rule: Rule, grid: RuledGrid) -> Findings:
    for (low, high), first, second in grid.filled(pairwise(filled_cells(rule, grid))):
        if second < first:
            yield breach(rule, "slow thermometer", f"falls from {grid.spell([low])} to {grid.spell([high])}")


def renban(rule: Rule, grid: RuledGrid) -> Findings:
    digits = grid.at(filled_cells(rule, grid))
    if repeated := repeated_digits(rule.cells, grid):
        yield breach(rule, "renban line", f"repeats {listed(repeated)}")
    elif digits and max(digits) - min(digits) >= len(rule.cells):
        yield breach(rule, "renban line", f"is too short to run from {min(digits)} to {max(digits)}")


def nabner(rule: Rule, grid: RuledGrid) -> Findings:
    for pair, first, second in grid.filled(combinations(rule.cells, 2)):
        if abs(first - second) < 2:
            yield breach(rule, "nabner line", f"has {grid.spell(pair)}, which differ by less than 2")


def whisper(rule: Rule, grid: RuledGrid) -> Findings:
    gap = rule.numbers[0]
    for pair, first, second in grid.filled(pairwise(rule.cells)):
        if abs(first - second) < gap:
            yield breach(rule, "whisper line", f"has {grid.spell(pair)}, which differ by less than {gap}")


def between(rule: Rule, grid: RuledGrid) -> Findings:
    low, high = sorted(grid.at([rule.cells[0], rule.cells[-1]]))
    for cell in rule.cells[1:-1]:
        digit = grid.digits[cell]
        if digit and low and not low < digit < high:
            yield breach(rule, "between line", f"has {grid.spell([cell])}, which is not between {low} and {high}")


def lockout(rule: Rule, grid: RuledGrid) -> Findings:
    low, high = sorted(grid.at([rule.cells[0], rule.cells[-1]]))
    if not low:
        return
    if high - low < rule.numbers[0]:
        yield breach(rule, "lockout line", f"ends in {low} and {high}, which differ by less than {rule.numbers[0]}")
    for cell in rule.cells[1:-1]:
        if low <= grid.digits[cell] <= high:
            yield breach(rule, "lockout line", f"has {grid.spell([cell])}, which is not outside {low} to {high}")


def entropic(rule: Rule, grid: RuledGrid) -> Findings:
    for pair, first, second in grid.filled(within_steps(rule.cells, 2)):
        if (first - 1) // 3 == (second - 1) // 3:
            third = ("low", "middle", "high")[(first - 1) // 3]
            yield breach(rule, "entropic line", f"has {grid.spell(pair)}, which are both {third} digits")


def modular(rule: Rule, grid: RuledGrid) -> Findings:
    modulus = rule.numbers[0]
    for pair, first, second in grid.filled(within_steps(rule.cells, modulus - 1)):
        if first % modulus == second % modulus:
            yield breach(rule, "modular line", f"has {grid.spell(pair)}, which are equal modulo {modulus}")


def skyscraper(rule: Rule, grid: RuledGrid) -> Findings:
    """Counts as far as the first blank, past which any of the taller digits may or may not be seen."""
    wanted = rule.numbers[0]
    seen = tallest = perhaps = 0
    for digit in grid.at(rule.cells):
        if not digit:
            perhaps = 9 - tallest
            break
        if digit > tallest:
            seen, tallest = seen + 1, digit
    if not seen <= wanted <= seen + perhaps:
        if not perhaps:
            view = counted(seen, "digit")
        elif wanted < seen:
            view = f"at least {seen} digits"
        else:
            view = f"at most {seen + perhaps} digits"
        yield breach(rule, f"skyscraper clue of {wanted}", f"sees {view}")


def unlisted_pairs(steps: int, title: str, rule: Rule, grid: RuledGrid) -> Findings:
    for pair, first, second in grid.filled(within_steps(rule.cells, steps)):
        if 10 * first + second not in rule.numbers:
            yield breach(rule, title, f"does not allow {grid.spell(pair)}")


def successive_pairs(rule: Rule, grid: RuledGrid) -> Findings:
    yield from unlisted_pairs(1, "pairs line", rule, grid)


def all_pairs(rule: Rule, grid: RuledGrid) -> Findings:
    yield from unlisted_pairs(len(rule.cells), "all-pairs group", rule, grid)
