"""What Python and the compiled search share: the layout of a job and of its buffers."""

import ctypes

FRAME = 88  # 16-bit items in a stack frame: 81 masks, the question asked there, and padding
MAX_DEPTH = 82  # each frame on the stack stands for one more cell filled
QUESTIONS = 81 + 27 * 9  # what a solution settles: each cell's digit, and each digit's place in each unit
# A lane's workspace, in 16-bit items: its stack, the frame that it restarts from, an int64 a question.
ANCHOR = MAX_DEPTH * FRAME
BLAME = ANCHOR + FRAME
WORKSPACE = BLAME + 4 * QUESTIONS
# In place of a count: the givens repeat a digit; a cell is not 0 to 9.
CONFLICT, NOT_A_GRID = -1, -2


class Job(ctypes.Structure):
    """Tasks for the search. Several threads may work on one job. A null buffer is not used."""

    _fields_ = (
        ("cursor", ctypes.c_int64),  # the first task that no thread has taken
        ("size", ctypes.c_int64),  # the number of tasks
        ("limit", ctypes.c_int64),  # a task ends at this many solutions
        ("keep", ctypes.c_int64),  # and the first this many are written out
        ("puzzles", ctypes.c_int64),  # in: 81 bytes of 0 to 9 a task,
        ("masks", ctypes.c_int64),  # in: and 81 masks a task that limit its candidates, or else
        ("branches", ctypes.c_int64),  # in: a frame a task
        ("seeds", ctypes.c_int64),  # in: an int64 a task, to guess digits at random
        ("counts", ctypes.c_int64),  # out: an int32 a task
        ("guesses", ctypes.c_int64),  # out: an int32 a task
        ("blanks", ctypes.c_int64),  # out: a byte a task
        ("solutions", ctypes.c_int64),  # out: a line for each task, `keep` times over
        ("unsearched", ctypes.c_int64),  # out: MAX_DEPTH frames a task, left when it hit the limit
        ("depths", ctypes.c_int64),  # out: an int32 a task, how many of those frames
    )


# A pattern for `scan` is a line of text in which these bytes stand for more. A short value cannot be a grid.
PUZZLE, ANSWER, FIELD, SHORT_FIELD, JSON_VALUE, SHORT_VALUE, SPACES = range(128, 135)
SEPARATORS = ",;:|/\"'`()[]{}<>=&#+!~"  # between the words of a line, as are spaces
LONGEST_WORD = 40  # of an id or a rating; a longer one may be a damaged grid
