"""What Python and the compiled techniques share.

Here a digit is 0 to 8, a *candidate* is `9 * cell + digit`, and a *node* is
`2 * candidate`, plus 1 if it says that the candidate is true. A *score* is in
tenths of a point on Sudoku Explainer's scale.
"""

from ctypes import Structure, c_int32, c_int64, c_uint8, c_uint16
from typing import Any

LAST_CELL, HIDDEN_SINGLE, NAKED_SINGLE, POINTING, CLAIMING = range(5)
NAKED_PAIR, NAKED_TRIPLE, NAKED_QUAD, HIDDEN_PAIR, HIDDEN_TRIPLE, HIDDEN_QUAD = range(5, 11)
X_WING, SWORDFISH, JELLYFISH, FINNED_X_WING, FINNED_SWORDFISH, FINNED_JELLYFISH = range(11, 17)
DIRECT_POINTING, DIRECT_CLAIMING, DIRECT_HIDDEN_PAIR, DIRECT_HIDDEN_TRIPLE = range(17, 21)
XY_WING, XYZ_WING, W_WING, SKYSCRAPER, KITE, TURBOT_FISH, EMPTY_RECTANGLE = range(21, 28)
UNIQUE_RECTANGLE, UNIQUE_LOOP, BUG, ALIGNED_PAIR, ALIGNED_TRIPLET = range(28, 33)
X_CHAIN, XY_CHAIN, ALTERNATING_CHAIN = range(33, 36)
# Searched together, as FORCING_CHAIN.
X_CYCLE, Y_CYCLE, MIXED_CYCLE, FORCING_X_CHAIN, FORCING_CHAIN = range(36, 41)
NISHIO, MULTIPLE, DYNAMIC, DYNAMIC_PLUS, NESTED_CHAINS, NESTED_MULTIPLE, NESTED_DYNAMIC, NESTED_TWICE = range(41, 49)

# The `variant` of a deduction from NISHIO on, in the order that settles ties.
DOUBLE, BY_CELL, BY_UNIT, CONTRADICTION = range(4)
HIDDEN_TYPE_3 = 5  # the variant of a unique rectangle, beside its types 1 to 4
# Why a link holds, if not by a unit (0 to 26). A technique's number is added to BY_TECHNIQUE.
IN_CELL, ASSUMED, BY_TECHNIQUE = 27, 28, 32
END_OF_BRANCH, END_OF_PROOF = -1, -2
NONE, UNRANKED = -1, 1 << 62
STUCK, CUT_SHORT = 1, 2  # other ways for a scoring to end

NODES, MOST_DEDUCTIONS, MOST_ENTRIES, MOST_PARENTS, PROOF_SPACE = 1458, 16_384, 800, 1 << 23, 1 << 22

Cells: Any = c_uint8 * 81
Masks: Any = c_uint16 * 81
Ladder: Any = c_uint8 * 64  # how many techniques, then the techniques


class Deduction(Structure):
    _fields_ = (
        ("technique", c_int64),
        ("variant", c_int64),
        ("score", c_int64),
        ("complexity", c_int64),  # of a chain, in nodes
        ("rank", c_int64),  # among those that are found together, lowest best
        ("digits", c_int64),  # mask of those that the pattern is made of
        ("extra", c_int64),  # mask of others that play a part
        ("subset", c_int64),  # mask of those that a uniqueness pattern of type 3 or 4 turns on
        ("units", c_int64),  # set of those in which the places of `digits` matter
        ("cover", c_int64),  # set of others that play a part
        ("placed", c_int64),  # a candidate, or NONE
        ("proof", c_int64),  # where a chain's links start among the search's proofs, or NONE
        ("size", c_int64),  # of `cells`
        ("lead", c_int64),  # how many of them are the main pattern, if the rest play another part
        ("count", c_int64),  # of `removed`
        ("cells", c_uint8 * 82),
        ("removed", c_uint16 * 162),  # each `cell << 9 | mask`
    )


class Candidates(Structure):
    _fields_ = (
        ("masks", Masks),  # 0 for a filled cell
        ("places", c_uint16 * 9 * 27),  # for each unit and digit, a mask of the positions open to it
        ("open", c_uint16 * 27),  # for each unit, a mask of its empty positions
    )


class Board(Structure):
    _fields_ = (
        ("now", Candidates),
        ("wants_all", c_int64),  # whether a technique goes on after its first deduction
        ("is_scoring", c_int64),  # whether it keeps to what Sudoku Explainer finds
        ("givens_decide", c_int64),  # whether the filled cells alone make the solution unique
        ("found", c_int64),
        ("log", Deduction * (MOST_DEDUCTIONS + 1)),  # the one after those found is a draft
    )


class Entry(Structure):
    """A node that follows from a tree's assumption."""

    _fields_ = (
        ("node", c_uint16),
        ("reason", c_uint16),
        ("count", c_uint16),
        ("weight", c_uint16),  # the complexity of the nested chain behind it
        ("group", c_uint16),  # the first entry with the same deduction behind it
        ("first", c_int32),  # of its parents, in the search's list
        ("size", c_int32),  # the complexity of all that it depends on
        ("proof", c_int32),  # of the nested chain
    )


class Tree(Structure):
    _fields_ = (
        ("size", c_int64),
        ("next_on", c_int64),  # the first entries whose consequences have not been drawn
        ("next_off", c_int64),
        ("clash", c_int64),  # a candidate found both true and false, or NONE
        ("slots", c_uint16 * NODES),  # for each node, 1 more than its entry's index, or 0
        ("entries", Entry * MOST_ENTRIES),
    )


class Search(Structure):
    """A search for chains on one board. A nested one has the next, whose board is this one's under an assumption."""

    _fields_ = (
        ("board", Board),
        ("weak_cells", c_int64),  # whether a true candidate rules out the others of its cell
        ("strong_cells", c_int64),  # whether a cell's last candidate is true
        ("strong_units", c_int64),  # whether a digit's last place in a unit is
        ("dynamic", c_int64),  # whether what is ruled out stays so, making new last ones
        ("targets", Candidates),  # for a single chain, the only candidates worth ruling out
        ("doomed", Masks),  # those that rule themselves out
        ("bound", c_int64),  # the complexity past which nothing is wanted
        ("keeps_all", c_int64),  # whether every conclusion is wanted, not just the best
        ("best", c_int64),  # the best rank so far
        ("tips", c_int64),  # branches in the deduction being drafted: each a tree and a node in it
        ("tip_trees", c_uint16 * 9),
        ("tip_nodes", c_uint16 * 9),
        ("ranks", c_int64 * NODES),  # of the best way found to each conclusion
        ("origins", c_uint16 * NODES),
        ("wanted", c_uint8 * NODES),  # the assumptions worth following
        ("counted", c_uint8 * MOST_ENTRIES),
        ("groups", c_uint8 * 324),  # the cells, then each unit's digits, whose cases are worth comparing
        ("stamp", c_int64),
        ("stamps", c_int64 * MOST_ENTRIES),
        ("group_stamps", c_int64 * MOST_ENTRIES),
        ("stack", c_uint16 * MOST_ENTRIES),
        ("words", c_int64),  # in each of the following sets of candidates, which are numbered by `numbers`
        ("numbers", c_uint16 * 729),
        ("candidates", c_uint16 * 729),
        ("members", c_int64 * 12 * 325),  # of each group, and one to spare
        ("reach", c_int64 * 12 * 729),  # the candidates that each one rules out by static links
        ("used", c_int64),  # of `parents`
        ("parents", c_uint16 * MOST_PARENTS),  # each the index of an entry in its child's tree
        ("written", c_int64),  # of `proofs`
        ("proofs", c_int32 * PROOF_SPACE),
        ("trees", Tree * NODES),
    )


class Scores(Structure):
    _fields_ = (
        ("ending", c_uint8),  # 0 if the grid was filled
        ("score", c_uint8),
        ("pearl", c_uint8),
        ("diamond", c_uint8),
        ("technique", c_uint8),  # of the step that set the score
        ("variant", c_uint8),
    )


class Engine(Structure):
    _fields_ = (
        ("explaining", c_int64),  # whether proofs are kept
        ("effort", c_int64),  # nested searches left before it gives up; below 0 to cancel
        ("scores", Scores),
        ("pattern", Deduction),  # a uniqueness pattern, while its types are tried
        ("searches", Search * 4),
    )
