"""From a sight to a transcript: the puzzle, a player's entries, and the cells that are in doubt.

An entry is always the digit that the eye finds likeliest. The solution never changes or removes one. All that it
decides is whether a doubt matters: an entry that is hard to read, and would be wrong, is a question for the player.
"""

import numpy as np

from sudoku.batch import Transcript
from sudoku.grid import Cells
from sudoku.masks import clashing_cells
from sudoku.photo.givens import (
    EVENS,
    MOST_CORRECTIONS,
    Proper,
    Rules,
    doubtful,
    likeliest,
    proper_reading,
    solution_of,
    status_of,
    weighted,
    without,
)
from sudoku.photo.network import SURE
from sudoku.photo.outlines import Array
from sudoku.photo.sight import Sight
from sudoku.photo.styles import HANDWRITTEN
from sudoku.puzzle import Puzzle
from sudoku.result import Status

SURE_ENOUGH_TO_BLAME = 0.999  # the likelihood from which a player's digit may be called wrong without asking
# The likelihoods from which a cell is taken to have no entry without asking, where somebody has written and where not.
# Both must exceed 1 - sizes.DOUBT, or a cell with a digit's worth of ink would pass for blank.
BLANK_AMONG_HANDWRITING, BLANK_AMONG_PRINT = 0.95, 0.8
MOST_GIVENS = 45  # of a usual puzzle. Among more, some are a player's digits that look no different.


def settle(sight: Sight, rules: Rules = ()) -> Transcript:
    digits = _without_show_through(sight)
    sight = _with_givens_in_the_right_ink(sight, digits, rules)
    plain = likeliest(weighted(digits, sight.splits[0]))
    proper = _proper_readings(digits, sight.splits, rules)
    if not proper:
        givens, unread = plain, _cells_to_check(sight, digits, rules)
    elif _borrows_entries(sight, proper[0].givens, rules):
        givens, unread = plain, _differences(plain, proper[0].givens)
    else:
        givens = _without_corrected_entries(sight, proper[0].givens, rules)
        rivals = [rival for rival in proper if rival.solution != proper[0].solution]
        unread = _differences(givens, rivals[0].givens) if rivals else []
        unread = sorted({*unread, *_corrected_handwriting(sight, givens)})
    transcript = _with_entries(sight, givens, rules, None if unread else solution_of(givens, rules))
    unsure = {*transcript.unsure, *_differences(plain, givens), *unread}
    return transcript._replace(unsure=tuple(sorted(unsure)), unread_givens=tuple(unread))


def by_eye(sight: Sight, rules: Rules) -> Transcript:
    """For a grid whose rules are not all known. They would mislead, so every doubt is left to a person."""
    chances = weighted(_without_show_through(sight), sight.splits[0])
    transcript = _with_entries(sight, likeliest(chances), rules, solution=None)
    unread = doubtful(chances)
    return transcript._replace(unsure=tuple(sorted({*transcript.unsure, *unread})), unread_givens=tuple(unread))


def with_givens_told(sight: Sight, transcript: Transcript, told: dict[int, int]) -> Transcript:
    """The transcript once a person has said what is printed in each of the unread givens' cells."""
    givens = bytes(told.get(cell, digit) for cell, digit in enumerate(transcript.puzzle.givens))
    rules = transcript.puzzle.rules
    again = _with_entries(sight, givens, rules, solution_of(givens, rules))
    # Where the eye saw a digit and nothing is printed, only the person knows whether something is written.
    unread = {*again.unread_entries, *(cell for cell in told if again.puzzle.entries[cell])}
    return again._replace(
        unsure=tuple(sorted({*transcript.unsure, *again.unsure, *told})), unread_entries=tuple(sorted(unread))
    )


def with_entries_told(transcript: Transcript, told: dict[int, int]) -> Transcript:
    """The transcript once a person has said what is written in each of the unread entries' cells."""
    entries = bytes(told.get(cell, digit) for cell, digit in enumerate(transcript.puzzle.entries))
    return transcript._replace(puzzle=transcript.puzzle._replace(entries=entries), unread_entries=())


def _differences(one: Cells, other: Cells) -> list[int]:
    return [cell for cell in range(81) if one[cell] != other[cell]]


def _without_show_through(sight: Sight) -> Array:
    """Where nobody has surely written, what looks a little like handwriting is print that shows through the page."""
    if sight.has_handwriting:
        return sight.digits
    is_faint = (sight.digits[:, 1:].max(1) < SURE) & (sight.hand > HANDWRITTEN)
    return weighted(sight.digits, np.where(is_faint, 1 - sight.hand, 1))


def _with_givens_in_the_right_ink(sight: Sight, digits: Array, rules: Rules) -> Sight:
    """Some apps colour the givens and not the entries. That shows if only the other ink makes a usual puzzle."""
    first = likeliest(weighted(digits, sight.splits[0]))
    for split in sight.splits[1:]:
        other = likeliest(weighted(digits, split))
        share_a_cell = any(map(min, first, other))
        if not share_a_cell and any(other) and not _has_too_many(other) and status_of(other, rules) is Status.UNIQUE:
            is_first_as_good = not _has_too_many(first) and proper_reading(digits, sight.splits[0], rules)
            return sight if is_first_as_good else sight._replace(splits=[split, *sight.splits])
    return sight


def _has_too_many(givens: Cells) -> bool:
    return 81 - givens.count(0) > MOST_GIVENS


def _proper_readings(digits: Array, splits: list[Array], rules: Rules) -> list[Proper]:
    """One for each split that makes a puzzle. If the likeliest does, and every digit fits it, no other is needed."""
    found = []
    for split in splits:
        if proper := proper_reading(digits, split, rules):
            found.append(proper)
            if all(read in (0, true) for read, true in zip(likeliest(digits), proper.solution, strict=True)):
                break
    return found


def _borrows_entries(sight: Sight, givens: Cells, rules: Rules) -> bool:
    """Whether some givens of a reading look like a player's digits, and are not just one digit that an app lit up.

    A puzzle with several solutions becomes proper with a few entries, right or wrong, so a person must say.
    What looks lit up may also be an entry that hides a given, so it passes only if no other digit would do there.
    """
    looks, read = sight.splits[0], likeliest(sight.digits)
    is_written = (sight.hand > HANDWRITTEN) & sight.has_handwriting
    borrowed = [cell for cell in range(81) if givens[cell] and looks[cell] < EVENS and (read[cell] or is_written[cell])]

    def may_be_lit_up(cell: int) -> bool:
        return givens[cell] == read[cell] and looks[cell] > 1 - SURE and not is_written[cell]

    is_one_digit = len({givens[cell] for cell in borrowed}) == 1
    if not (is_one_digit and all(map(may_be_lit_up, borrowed))):
        return bool(borrowed)
    return any(_decides_the_puzzle(givens, cell, rules) for cell in borrowed)


def _decides_the_puzzle(givens: Cells, cell: int, rules: Rules) -> bool:
    """Whether another digit in this cell would make a proper puzzle too."""
    others = (givens[:cell] + bytes([digit]) + givens[cell + 1 :] for digit in range(1, 10) if digit != givens[cell])
    return any(status_of(other, rules) is Status.UNIQUE for other in others)


def _without_corrected_entries(sight: Sight, givens: Cells, rules: Rules) -> Cells:
    """Take back the rules' corrections of digits that may be a player's, if the puzzle can do without those cells."""
    may_be_entries = [cell for cell in _corrected(sight, givens) if _may_be_an_entry(sight, givens, cell)]
    for cell in may_be_entries:
        if status_of(rest := without(givens, [cell]), rules) is Status.UNIQUE:
            givens = rest
    return givens


def _corrected(sight: Sight, givens: Cells) -> list[int]:
    return [cell for cell in _differences(givens, likeliest(sight.digits)) if givens[cell]]


def _corrected_handwriting(sight: Sight, givens: Cells) -> list[int]:
    """The corrections that the puzzle needs, but that may have overwritten a player's digit."""
    may_be_written = (sight.hand > HANDWRITTEN) & (sight.splits[0] < SURE) & sight.has_handwriting
    return [cell for cell in _corrected(sight, givens) if may_be_written[cell]]


def _may_be_an_entry(sight: Sight, givens: Cells, cell: int) -> bool:
    may_have_no_givens = sight.cages is not None
    return may_have_no_givens or _has_too_many(givens) or sight.hand[cell] > HANDWRITTEN or sight.splits[0][cell] < SURE


def _cells_to_check(sight: Sight, digits: Array, rules: Rules) -> list[int]:
    """The cells that may have been misread. The list is empty if the printed puzzle itself is at fault."""
    chances = weighted(digits, sight.splits[0])
    plain = likeliest(chances)
    doubts = sorted({*doubtful(chances), *_shaky_clashes(sight, plain)})
    for split in sight.splits[1:]:
        other = likeliest(weighted(digits, split))
        if other != plain and status_of(other, rules) is Status.UNIQUE:
            return sorted({*doubts, *_differences(plain, other)})
    sure_givens = without(plain, doubts)
    if status_of(sure_givens, rules) in (Status.CONFLICT, Status.UNSOLVABLE):
        # A neatly written mistake that passes for print is far commoner than a misprint.
        if sight.has_handwriting and (culprits := _culprits(plain, rules)):
            return culprits
        return [] if len(doubts) <= MOST_CORRECTIONS else doubts
    # If the puzzle has several solutions even with every possible given, no misreading is to blame.
    all_that_may_be_givens = likeliest(weighted(digits, sight.splits[0] > 1 - SURE))
    if not doubtful(sight.digits) and status_of(all_that_may_be_givens, rules) is Status.MULTIPLE:
        return []
    # A cell that may hold a digit is worth checking, even if that digit would not look like a given.
    unsure_blanks = [cell for cell in doubtful(sight.digits) if not sight.digits[cell].argmax()]
    return sorted({*doubts, *unsure_blanks})


def _shaky_clashes(sight: Sight, givens: Cells) -> list[int]:
    """The handwritten givens that break the rules, and were not read surely enough to be blamed for it."""
    is_shaky = (sight.hand > HANDWRITTEN) & (sight.digits.max(1) < SURE_ENOUGH_TO_BLAME)
    return [cell for cell in clashing_cells(givens) if is_shaky[cell]]


def _culprits(givens: Cells, rules: Rules) -> list[int]:
    """The cells without any one of which a broken puzzle would be proper."""
    return [cell for cell in range(81) if givens[cell] and status_of(without(givens, [cell]), rules) is Status.UNIQUE]


def _with_entries(sight: Sight, givens: Cells, rules: Rules, solution: Cells | None) -> Transcript:
    """Every digit that the eye sees outside the givens is an entry. With no solution, any of them may be wrong."""
    read = likeliest(_without_show_through(sight))
    entries = bytes(0 if given else digit for given, digit in zip(givens, read, strict=True))
    sure_of_a_blank = BLANK_AMONG_HANDWRITING if sight.has_handwriting else BLANK_AMONG_PRINT

    def is_unread(cell: int) -> bool:
        entry, likelihood = entries[cell], sight.digits[cell, entries[cell]]
        if not entry:
            return bool(likelihood < sure_of_a_blank)
        if solution and entry == solution[cell]:
            return False
        if solution and sight.splits[0][cell] >= SURE:
            return True  # it looks just like a given, so the mistake may be the printer's
        return bool(likelihood < SURE_ENOUGH_TO_BLAME)

    unread = [cell for cell in range(81) if not givens[cell] and is_unread(cell)]
    unsure = sorted({*doubtful(sight.digits), *unread})
    return Transcript(Puzzle(givens, entries, rules=rules), tuple(unsure), unread_entries=tuple(unread))
