"""What Python and the compiled search share: the primitives of one puzzle, and the state of its search."""

from ctypes import Structure, c_int32, c_int64, c_uint8, c_uint16
from typing import Any

MOST_RULES = 4096  # of each primitive
MOST_STATES = 1 << 16  # of one automaton
MOST_EDGES = 1 << 21  # of all automata
KEPT_SOLUTIONS = 256
LANES = 16  # combinations that are tried at once
WORK_PER_CALL = 2_000_000  # in steps of about 10 ns
FINISHED, PAUSED, OUT_OF_GUESSES = range(3)  # why the search has returned
MOST_COMBINATIONS = 128  # no group has more than 126 sets of digits

# A mask for each cell. Fifteen spare ones, which never change, round the array up to whole vectors.
Masks: Any = c_uint16 * 96
Block: Any = c_uint16 * LANES


class Pair(Structure):
    """Two cells, and for each digit of the first, the digits that the second may have beside it."""

    _fields_ = (("first", c_uint16), ("second", c_uint16), ("partners", c_uint16 * 9))


Pairs: Any = Pair * 1  # as many as the caller says
Unit: Any = c_uint8 * 9  # cells that hold every digit once


class Group(Structure):
    """Cells whose digits differ, and together are one of some combinations."""

    _fields_ = (
        ("size", c_uint8),
        ("blocks", c_uint8),
        ("cells", Unit),
        ("spare", c_uint8 * 5),
        ("combinations", Block * (MOST_COMBINATIONS // LANES)),  # masks, and then zeros to the end of a block
    )


class Part(Structure):
    """Some cells of a sum, whose digits differ and have one weight."""

    _fields_ = (("weight", c_int32), ("start", c_uint16), ("stop", c_uint16))


class Sum(Structure):
    """Cells whose digits, each times its weight, have a total."""

    _fields_ = (
        ("total", c_int64),
        ("size", c_int32),
        ("part_count", c_int32),
        ("cells", c_uint8 * 88),
        ("parts", Part * 81),
    )


class Edge(Structure):
    _fields_ = (("source", c_uint16), ("target", c_uint16), ("digits", c_uint16), ("place", c_uint16))


class Automaton(Structure):
    """Cells whose digits spell a path of edges from state 0 to the last state. The edges are in order of place."""

    _fields_ = (
        ("size", c_int32),
        ("states", c_int32),
        ("start", c_int32),  # its edges, among those of all automata
        ("stop", c_int32),
        ("cells", c_uint8 * 168),
    )


class Agenda(Structure):
    """A set of rules for each primitive. Bit n stands for the rules n, n + 64, n + 128 and so on."""

    _fields_ = (("units", c_int64), ("groups", c_int64), ("sums", c_int64), ("automata", c_int64))


class Guess(Structure):
    _fields_ = (("before", Masks), ("cell", c_int64), ("bit", c_int64))


class Search(Structure):
    _fields_ = (
        ("allowed", Masks * 9 * 81),  # for each cell and digit, what that digit there leaves of every cell
        ("trials", Block * 10),
        # Where the search is.
        ("masks", Masks),
        ("widest", Masks),  # for each cell, the most digits that it can have and still rule something out
        ("spread", Masks),  # the masks when each was last applied to the other cells
        ("checked", Masks),  # the masks when the agenda was last brought up to date
        ("depth", c_int64),
        ("at_dead_end", c_int64),
        ("guesses", c_int64),
        ("count", c_int64),
        ("kept", c_int64),
        ("work", c_int64),
        ("dead_ends", c_int64),
        ("culprit", c_int64),
        ("last_cell", c_int64),
        ("last_bit", c_int64),
        ("activity", c_int64 * 9 * 81),
        ("digit_blame", c_int64 * 9),
        ("knob", c_int64 * 16),
        ("blame", c_int64 * 81),
        ("watchers", Agenda * 81),  # for each cell, the rules that it is in
        ("stack", Guess * 81),
        ("solutions", c_uint8 * 81 * KEPT_SOLUTIONS),
        # Room for working.
        ("found", c_int64 * 168),
        ("lowest_sets", c_int64 * 81),
        ("highest_sets", c_int64 * 81),
        # The puzzle.
        ("unit_count", c_int64),
        ("group_count", c_int64),
        ("sum_count", c_int64),
        ("automaton_count", c_int64),
        ("peers", c_uint8 * 11 * 81),  # for each cell, a bit for each cell that must differ from it
        ("units", Unit * MOST_RULES),
        ("groups", Group * MOST_RULES),
        ("sums", Sum * MOST_RULES),
        ("automata", Automaton * MOST_RULES),
        ("reached", c_uint8 * MOST_STATES),
        ("edges", Edge * MOST_EDGES),
    )
