"""Checks of the order and spacing of the digits along a line."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from sudoku.variants.checks import Board, Findings, breach
from sudoku.variants.checks.groups import repeated_digits
from sudoku.variants.geometry import Group, Pair
from sudoku.variants.rule import Rule
from sudoku.words import counted, listed


def within_steps(line: Group, steps: int) -> Iterator[Pair]:
    for place, cell in enumerate(line):
        for later in line[place + 1 : place + 1 + steps]:
            yield cell, later


def filled_cells(rule: Rule, board: Board) -> list[int]:
    return [cell for cell in rule.cells if board.digits[cell]]


def thermo(rule: Rule, board: Board) -> Findings:
    filled = [(place, cell) for place, cell in enumerate(rule.cells) if board.digits[cell]]
    for (start, low), (end, high) in pairwise(filled):
        rise = board.digits[high] - board.digits[low]
        if rise < end - start:
            problem = "does not rise" if rise <= 0 else "has no room to rise"
            yield breach(rule, "thermometer", f"{problem} from {board.spell([low])} to {board.spell([high])}")
            return
    for place, cell in filled:
        cells_after = len(rule.cells) - 1 - place
        if not place < board.digits[cell] <= 9 - cells_after:
            yield breach(rule, "thermometer", f"has no room for {board.spell([cell])}")
            return


def slow_thermo(rule: Rule, board: Board) -> Findings:
    for (low, high), first, second in board.filled(pairwise(filled_cells(rule, board))):
        if second < first:
            yield breach(rule, "slow thermometer", f"falls from {board.spell([low])} to {board.spell([high])}")


def renban(rule: Rule, board: Board) -> Findings:
    digits = board.at(filled_cells(rule, board))
    if repeated := repeated_digits(rule.cells, board):
        yield breach(rule, "renban line", f"repeats {listed(repeated)}")
    elif digits and max(digits) - min(digits) >= len(rule.cells):
        yield breach(rule, "renban line", f"is too short to run from {min(digits)} to {max(digits)}")


def nabner(rule: Rule, board: Board) -> Findings:
    for pair, first, second in board.filled(combinations(rule.cells, 2)):
        if abs(first - second) < 2:
            yield breach(rule, "nabner line", f"has {board.spell(pair)}, which differ by less than 2")


def whisper(rule: Rule, board: Board) -> Findings:
    gap = rule.numbers[0]
    for pair, first, second in board.filled(pairwise(rule.cells)):
        if abs(first - second) < gap:
            yield breach(rule, "whisper line", f"has {board.spell(pair)}, which differ by less than {gap}")


def between(rule: Rule, board: Board) -> Findings:
    low, high = sorted(board.at([rule.cells[0], rule.cells[-1]]))
    for cell in rule.cells[1:-1]:
        digit = board.digits[cell]
        if digit and low and not low < digit < high:
            yield breach(rule, "between line", f"has {board.spell([cell])}, which is not between {low} and {high}")


def lockout(rule: Rule, board: Board) -> Findings:
    low, high = sorted(board.at([rule.cells[0], rule.cells[-1]]))
    if not low:
        return
    if high - low < rule.numbers[0]:
        yield breach(rule, "lockout line", f"ends in {low} and {high}, which differ by less than {rule.numbers[0]}")
    for cell in rule.cells[1:-1]:
        if low <= board.digits[cell] <= high:
            yield breach(rule, "lockout line", f"has {board.spell([cell])}, which is not outside {low} to {high}")


def entropic(rule: Rule, board: Board) -> Findings:
    for pair, first, second in board.filled(within_steps(rule.cells, 2)):
        if (first - 1) // 3 == (second - 1) // 3:
            third = ("low", "middle", "high")[(first - 1) // 3]
            yield breach(rule, "entropic line", f"has {board.spell(pair)}, which are both {third} digits")


def modular(rule: Rule, board: Board) -> Findings:
    modulus = rule.numbers[0]
    for pair, first, second in board.filled(within_steps(rule.cells, modulus - 1)):
        if first % modulus == second % modulus:
            yield breach(rule, "modular line", f"has {board.spell(pair)}, which are equal modulo {modulus}")


def skyscraper(rule: Rule, board: Board) -> Findings:
    """Counts as far as the first blank, past which any of the taller digits may or may not be seen."""
    wanted = rule.numbers[0]
    seen = tallest = perhaps = 0
    for digit in board.at(rule.cells):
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


def unlisted_pairs(steps: int, title: str, rule: Rule, board: Board) -> Findings:
    for pair, first, second in board.filled(within_steps(rule.cells, steps)):
        if 10 * first + second not in rule.numbers:
            yield breach(rule, title, f"does not allow {board.spell(pair)}")


def successive_pairs(rule: Rule, board: Board) -> Findings:
    yield from unlisted_pairs(1, "pairs line", rule, board)


def all_pairs(rule: Rule, board: Board) -> Findings:
    yield from unlisted_pairs(len(rule.cells), "all-pairs group", rule, board)
