"""What Python and the compiled search share: the layout of a job and of its buffers."""

import ctypes

TRIADS, DOWN = 54, 27  # masks in a puzzle's state, and where those of the columns start: three a box, in order
QUESTIONS = 6 * 9  # what a solution settles: each digit's way through each band and stack
MAX_DEPTH = 3 * QUESTIONS + 1  # each frame on the stack gives a digit its line in one more box
MOST_LANES = 32
MOST_STATES = MOST_LANES * MAX_DEPTH + 8  # one for each frame, and those in use
# A thread's workspace, in int64s. Each lane has its own fields, a stack of frames and the blame of each question.
# After the lanes comes the ledger of states, and then the states, which start at a multiple of the widest vector.
STACK, FRAME_SIZE = 16, 4
BLAME = STACK + MAX_DEPTH * FRAME_SIZE
LANE_SPACE = BLAME + QUESTIONS
LEDGER = MOST_LANES * LANE_SPACE
STATES = LEDGER + 8 + 2 * MOST_STATES
assert 8 * STATES % (2 * MOST_LANES) == 0, "the states must start at a multiple of the widest vector"
# In place of a count: the givens repeat a digit; a cell is not 0 to 9; a puzzle with marks took too many guesses.
CONFLICT, NOT_A_GRID, GAVE_UP = -1, -2, -3


class Job(ctypes.Structure):
    """Tasks for the search. Several threads may work on one job. A null buffer is not used."""

    _fields_ = (
        ("cursor", ctypes.c_int64),  # the first task that no thread has taken
        ("size", ctypes.c_int64),  # the number of tasks
        ("limit", ctypes.c_int64),  # a task ends at this many solutions
        ("keep", ctypes.c_int64),  # and the first this many are written out
        ("cap", ctypes.c_int64),  # a task with pencil marks is given up past so many guesses
        ("puzzles", ctypes.c_int64),  # in: 81 bytes a task, or else
        ("branches", ctypes.c_int64),  # in: 54 triads a task, all of one puzzle
        ("masks", ctypes.c_int64),  # in: 81 masks a puzzle, that limit its candidates
        ("counts", ctypes.c_int64),  # out: an int32 a task
        ("guesses", ctypes.c_int64),  # out: an int32 a task, left as it is for some that need none
        ("blanks", ctypes.c_int64),  # out: a byte a task
        ("solutions", ctypes.c_int64),  # out: a line for each task, `keep` times over
        ("unsearched", ctypes.c_int64),  # out: MAX_DEPTH branches a task, left when it hit the limit
        ("depths", ctypes.c_int64),  # out: an int32 a task, how many of those branches
    )


class TemplateJob(ctypes.Structure):
    """One puzzle to count by templates. Several threads may work on it."""

    _fields_ = (
        ("cursor", ctypes.c_int64),  # the first choice that no thread has taken
        ("total", ctypes.c_int64),
        ("limit", ctypes.c_int64),
        ("masks", ctypes.c_int64),  # in: each cell's candidates, which only givens have narrowed
    )


# A thread's workspace for that, in int64s: its state, seven levels, and their lists of up to 46,656 templates.
LEVELS, LEVEL_SIZE = 8, 20
TEMPLATE_WORKSPACE = LEVELS * LEVEL_SIZE + 2 * 46_656 * (9 + 7 + 6 + 5 + 4 + 3 + 2 + 1)

# A pattern for `scan` is ASCII text with holes. A hole is one of these bytes, and then those named beside it.
# `cell` counts from 0 in the puzzle and from 81 in the answer. A value must be shorter than `limit`, unless that is 0.
CELL = 128  # cell, blank: a digit, or that one character for a blank
WORDED_CELL = 129  # cell, length, word: a digit, perhaps as a float, or that word for a blank
GRID = 130  # cell: 81 cells close up, perhaps in quotes or among spaces
QUOTED_GRID = 131  # cell: 81 cells close up, in quotes
FIELD = 132  # delimiter, limit, line ends: a field of a delimited table, with at most so many line ends in quotes
JSON_VALUE = 133  # limit, whether a list may hold objects: any value but an object
NUMBER = 134  # up to six digits
ONE_OF = 135  # for each text that it may be, two bytes for its length plus 1 and then the text; then two zeros
END = 136
LONGEST_CHOICE = 1 << 15
SEPARATORS = ",;:|/\"'`()[]{}<>=&#+!~"  # between the words of a line, as are spaces
LONGEST_WORD = 40  # of an id or a rating; a longer one may be a damaged grid
SHORTEST_LEFTOVER = 70  # characters beside a grid, from which they could be another
