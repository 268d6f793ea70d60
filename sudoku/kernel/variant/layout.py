"""What Python and the compiled search share: the primitives of one puzzle, and the state of its search.

`variants/lowering/primitives.py` says what each primitive means. A *candidate* is one digit in one cell.
Where a digit is an index, it is counted from 0, so that it is also the digit's bit in a mask.
"""

from ctypes import Structure, c_int32, c_int64, c_uint8, c_uint16
from typing import Any

from sudoku.variants.lowering.primitives import MOST_EDGES, MOST_RULES, MOST_SEARCH_UNITS, MOST_STATES

MOST_PLACES = 168  # of one automaton
MOST_COMBINATIONS = 128  # no size of group has more than 126 sets of digits
MOST_CROSSINGS = 8  # that are looked at for one group
MOST_OTHERS = 9 - 2  # cells of a unit beside those that it shares with a group
WATCHER_BITS = 64  # in a set of rules. Rules whose indexes differ by so many share a bit.
KEPT_SOLUTIONS = 256  # between two returns to Python
GUIDES_KEPT = 128  # solutions, by a survey
LANES = 16  # masks in a block, which is handled as one vector
SHEET_SIZE = 6 * LANES  # a mask for each cell, and then spare ones that round them up to whole blocks

FINISHED, PAUSED, OUT_OF_GUESSES = range(3)  # why the search has returned

Masks: Any = c_uint16 * SHEET_SIZE
Block: Any = c_uint16 * LANES
Unit: Any = c_uint8 * 9
Counts: Any = c_int64 * 9 * 81  # of solutions, for each candidate


class Pair(Structure):
    _fields_ = (("first", c_uint16), ("second", c_uint16), ("relation", c_uint16 * 9))


Pairs: Any = Pair * 1  # as many as the caller says


class Crossing(Structure):
    """A unit that has at least two of a group's cells."""

    _fields_ = (
        ("others", c_uint8 * MOST_OTHERS),  # the unit's cells that are not the group's, and then repeats of them
        ("beyond", c_uint16),  # a bit for each place of the group whose cell is not in the unit
    )


class Group(Structure):
    _fields_ = (
        ("size", c_uint8),
        ("blocks", c_uint8),
        ("cells", c_uint8 * 14),
        ("combinations", Block * (MOST_COMBINATIONS // LANES)),  # masks, and then zeros to the end of a block
        ("crossing_count", c_int64),
        ("crossings", Crossing * MOST_CROSSINGS),
    )


class Part(Structure):
    _fields_ = (("weight", c_int32), ("start", c_uint16), ("stop", c_uint16))  # its share of the sum's cells


class Sum(Structure):
    _fields_ = (
        ("total", c_int64),
        ("size", c_int32),
        ("part_count", c_int32),
        ("cells", c_uint8 * 88),
        ("parts", Part * 81),
    )


class Twin(Structure):
    _fields_ = (("size", c_uint8), ("cells", c_uint8 * 81))


class Edge(Structure):
    """With any of these digits at this place of its cells, an automaton may go from one state to another."""

    _fields_ = (("source", c_uint16), ("target", c_uint16), ("digits", c_uint16), ("place", c_uint16))


class Automaton(Structure):
    _fields_ = (
        ("size", c_int32),
        ("start", c_int32),  # its share of the edges
        ("stop", c_int32),
        ("cells", c_uint8 * MOST_PLACES),
    )


class Watchers(Structure):
    """The rules that a cell is in. Bit n stands for the rules n, n + 64, n + 128 and so on."""

    _fields_ = (("units", c_int64), ("groups", c_int64), ("sums", c_int64), ("twins", c_int64), ("automata", c_int64))


class Snapshot(Structure):
    """All that a guess changes, and that taking it back restores."""

    _fields_ = (
        ("masks", Masks),
        ("two_places", c_uint16 * MOST_SEARCH_UNITS),  # for each unit, the digits that have exactly two places in it
    )


class Guess(Structure):
    _fields_ = (("before", Snapshot), ("cell", c_int64), ("digit", c_int64))


class State(Structure):
    """All that a search changes. Everything from `now` up to `stack` starts as zeros."""

    _fields_ = (
        # Tables that `prepare` builds, and `probe` improves.
        ("allowed", Masks * 9 * 81),  # for each candidate, the digits that every cell may have beside it
        ("may_share", Masks * 81),  # for each cell, no digits at its peers and all digits elsewhere
        ("most_digits_to_spread", Masks),  # with more than so many, a cell is not worth applying to the others
        # Where the search is.
        ("now", Snapshot),
        ("before_guess", Masks),  # the masks before the latest guess was made or ruled out
        ("spread", Masks),  # the masks as they were when last applied to each other
        ("checked", Masks),  # the masks as they were when the rules of changed cells were last listed
        ("depth", c_int64),  # how many guesses stand
        ("just_guessed", c_int64),
        ("at_dead_end", c_int64),
        ("unprobed", c_int64),  # how many cells have yet to be probed before the next guess
        ("probed_at", c_int64),  # how many guesses had been made when it last probed
        ("guesses", c_int64),
        ("found", c_int64),  # how many solutions
        ("kept", c_int64),  # how many of them are in `solutions`
        ("work", c_int64),  # since Python last called, in steps of about 10 ns
        ("cell_blame", c_int64 * 81),
        ("digit_blame", Block * 81),
        ("breadth", Block * 81),
        ("watchers", Watchers * 81),
        ("stack", Guess * 81),
    )


class Search(Structure):
    """A State, the puzzle, and room to work in. But for `flags`, that room is written before it is read."""

    _fields_ = (
        *State._fields_,
        ("solutions", c_uint8 * 81 * KEPT_SOLUTIONS),
        # Room for the rules to work in.
        ("trials", Block * 9),
        ("scratch", c_int64 * MOST_PLACES),
        ("lowest_sets", c_int64 * 81),
        ("highest_sets", c_int64 * 81),
        ("flags", c_uint8 * MOST_STATES),  # zeros in new memory, and left so by each use
        ("queue", c_uint16 * MOST_STATES),
        ("taken", c_int32 * MOST_STATES),
        # The puzzle, as Python writes it.
        ("unit_count", c_int64),
        ("group_count", c_int64),
        ("sum_count", c_int64),
        ("twins_count", c_int64),
        ("automaton_count", c_int64),
        ("groups", Group * MOST_RULES),
        ("sums", Sum * MOST_RULES),
        ("twins", Twin * 2 * MOST_RULES),
        ("automata", Automaton * MOST_RULES),
        ("edges", Edge * MOST_EDGES),
        ("units", Unit * MOST_SEARCH_UNITS),
        ("peers", c_uint8 * 11 * 81),  # for each cell, a bit for each cell that must differ from it
    )


class Findings(Structure):
    """What a survey knows of each candidate. All its searches add to this."""

    _fields_ = (
        ("limit", c_int64),  # of the solutions that are counted for each candidate
        ("seen", Masks),  # the candidates of the solutions so far, and 1 in each spare mask
        ("wanted", Masks),  # the candidates whose counts are not yet known
        ("counts", Counts),  # each has at least so many solutions
        ("census", Counts),  # of the solutions that the census has met
        ("guide_count", c_int64),
        ("guides", Masks * GUIDES_KEPT),  # the latest solutions that showed a new candidate, in a ring
    )


class Hunt(Structure):
    """What a search needs beside its `State`, to go after one candidate at a time."""

    _fields_ = (
        ("share", Masks),  # the candidates that it may take as targets
        ("is_symmetric", c_int64),  # whether the rules treat all digits alike
        ("random", c_int64),
        ("target", c_int64),  # as 9 * cell + digit
        ("restarts", c_int64),  # for this target
        ("all_restarts", c_int64),
        ("allowance", c_int64),  # of dead ends, between one restart or solution and the next; 0 before any target
        ("dead_ends", c_int64),
        ("found", c_int64),  # solutions since the latest start
        ("tally", Counts),  # of those solutions
        ("guide", Masks),  # the digits to try first
        ("needs_guide", c_int64),
    )
