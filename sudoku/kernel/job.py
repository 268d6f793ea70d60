"""What Python and the compiled search share: the layout of a job and of its buffers."""

import ctypes

FRAME = 88  # 16-bit items in a stack frame: 81 masks, the question asked there, and padding
MAX_DEPTH = 82  # each frame on the stack stands for one more cell filled
QUESTIONS = 81 + 27 * 9  # what a solution settles: each cell's digit, and each digit's place in each unit
# A lane's workspace, in 16-bit items: its stack, the frame that it restarts from, an int64 a question.
ANCHOR = MAX_DEPTH * FRAME
BLAME = ANCHOR + FRAME
WORKSPACE = BLAME + 4 * QUESTIONS
LINE = 82  # bytes in a solution: 81 digit values and a newline
CONFLICT = -1  # the count of a puzzle whose givens repeat a digit


class Job(ctypes.Structure):
    """Tasks for the search. Several threads may work on one job. A null buffer is not used."""

    _fields_ = (
        ("size", ctypes.c_int64),  # the number of tasks
        ("limit", ctypes.c_int64),  # a task ends at this many solutions
        ("keep", ctypes.c_int64),  # and the first this many are written out
        ("puzzles", ctypes.c_int64),  # in: 81 bytes of 0 to 9 a task, or else
        ("branches", ctypes.c_int64),  # in: a frame a task
        ("seeds", ctypes.c_int64),  # in: an int64 a task, to guess digits at random
        ("counts", ctypes.c_int64),  # out: an int32 a task
        ("guesses", ctypes.c_int64),  # out: an int32 a task
        ("solutions", ctypes.c_int64),  # out: `keep` lines a task
        ("unsearched", ctypes.c_int64),  # out: MAX_DEPTH frames a task, left when it hit the limit
        ("depths", ctypes.c_int64),  # out: an int32 a task, how many of those frames
    )


# A line pattern for `scan` is a line of translated text in which these bytes stand for more.
PUZZLE, ANSWER, WORD, SPACES, REST = range(128, 133)
LONGEST_WORD = 40  # of an id or a rating; a longer one may be a damaged grid
