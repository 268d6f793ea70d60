"""What Python and the compiled techniques share.

Here a digit is 0 to 8, a *candidate* is `9 * cell + digit`, and a *node* is
`2 * candidate`, plus 1 if it says that the candidate is true. A *score* is in
tenths of a point on Sudoku Explainer's scale. Roles, subtypes, reasons and
choices are numbered in `sudoku/terms.py`.
"""

from ctypes import Structure, c_int32, c_int64, c_uint8, c_uint16
from typing import Any

# A *proof* is a list of links, with a mark after each branch and one at the end. A link is these numbers:
LINK_NODE, LINK_REASON, LINK_NESTED_PROOF, LINK_PARENT_COUNT = range(4)
LINK_PARENTS = 4  # from here on, the node of each parent
END_OF_BRANCH, END_OF_PROOF = -1, -2
NONE, UNRANKED = -1, 1 << 62
STUCK, CUT_SHORT = 1, 2  # other ways for a scoring to end
UNLOADED = -2  # what the ladder returns when it comes to a finder that has no address yet
LINK_SIZE = 9  # numbers that `chains` writes for a strong link

# A *removal* is `cell << MASK_BITS | mask`.
MASK_BITS = 9

CANDIDATES = 81 * 9
NODES = 2 * CANDIDATES
# The room that there is.
MOST_DEDUCTIONS = 16_384  # in a board's log
MOST_REMOVALS = 162  # in a deduction
MOST_FACTS = 800  # in a tree
MOST_PARENTS = 1 << 23  # of all the facts of a search
PROOF_SPACE = 1 << 22  # numbers

Cells: Any = c_uint8 * 81
Masks: Any = c_uint16 * 81
MOST_ENDS, MOST_LINKS, MOST_STEPS, LAYERS = 4096, 65_000, 32_768, 8


class Ladder(Structure):
    _fields_ = (("size", c_int64), ("techniques", c_uint8 * 64), ("finders", c_int64 * 64))


class Deduction(Structure):
    _fields_ = (
        ("technique", c_int64),
        ("subtype", c_int64),
        ("score", c_int64),
        ("complexity", c_int64),  # how much there is to tell: of a chain, in nodes
        ("rank", c_int64),  # among those that are found together, lowest best
        ("digits", c_int64),  # mask of those that the pattern is made of
        ("extras", c_int64),  # mask of the other candidates of its cells
        ("subset", c_int64),  # mask of those that a uniqueness pattern of type 3, 4 or 6 turns on
        ("units", c_int64),  # set of those in which the places of `digits` and `subset` matter
        ("cover", c_int64),  # set of others that play a part
        ("single_unit", c_int64),  # where a direct pattern leaves its hidden single
        ("choice", c_int64),  # whose cases a net compares
        ("assumed", c_int64),  # the candidate that a net takes to be true or false
        ("closing", c_int64),  # the candidate that closes a cycle
        ("placed", c_int64),  # a candidate, or NONE
        ("proof", c_int64),  # where the links of a cycle or a net start among the search's proofs, or NONE
        ("chain", c_int64),  # where those of an alternating chain do, or NONE
        ("size", c_int64),  # of `cells` and `roles`
        ("count", c_int64),  # of `removed`
        ("cells", c_uint8 * 82),
        ("roles", c_uint8 * 82),
        ("removed", c_uint16 * MOST_REMOVALS),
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
        ("weighs", c_int64),  # whether deductions are ranked by their use to a player
        ("best", c_int64),  # the best rank so far
        ("givens_decide", c_int64),  # whether the givens alone make the solution unique
        ("entries", Cells),  # the digit, from 1, of each filled cell that is no given
        ("found", c_int64),
        ("log", Deduction * (MOST_DEDUCTIONS + 1)),  # the one after those found is a draft
    )


class Fact(Structure):
    """A node that follows from a tree's assumption."""

    _fields_ = (
        ("node", c_uint16),
        ("reason", c_uint16),
        ("count", c_uint16),
        ("weight", c_uint16),  # the complexity of the nested chain behind it
        ("first_sibling", c_uint16),  # the first fact with the same deduction behind it
        ("first", c_int32),  # of its parents, in the search's list
        ("size", c_int32),  # the complexity of all that it depends on
        ("proof", c_int32),  # of the nested chain
    )


class Tree(Structure):
    _fields_ = (
        ("size", c_int64),
        ("next_on", c_int64),  # the first facts whose consequences have not been drawn
        ("next_off", c_int64),
        ("clash", c_int64),  # a candidate found both true and false, or NONE
        ("slots", c_uint16 * NODES),  # for each node, 1 more than its fact's index, or 0
        ("facts", Fact * MOST_FACTS),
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
        ("tips", c_int64),  # branches in the deduction being drafted: each a tree and a node in it
        ("tip_trees", c_uint16 * 9),
        ("tip_nodes", c_uint16 * 9),
        ("ranks", c_int64 * NODES),  # of the best way found to each conclusion
        ("origins", c_uint16 * NODES),
        ("wanted", c_uint8 * NODES),  # the assumptions worth following
        ("counted", c_uint8 * MOST_FACTS),
        ("choices", c_uint8 * 324),  # the cells, then each unit's digits, whose cases are worth comparing
        ("stamp", c_int64),
        ("stamps", c_int64 * MOST_FACTS),
        ("sibling_stamps", c_int64 * MOST_FACTS),
        ("stack", c_uint16 * MOST_FACTS),
        ("words", c_int64),  # in each of the following sets of candidates, which are numbered by `numbers`
        ("numbers", c_uint16 * CANDIDATES),
        ("candidates", c_uint16 * CANDIDATES),
        ("members", c_int64 * 12 * 325),  # of each choice, and one to spare
        ("reach", c_int64 * 12 * CANDIDATES),  # the candidates that each one rules out by static links
        ("used", c_int64),  # of `parents`
        ("parents", c_uint16 * MOST_PARENTS),  # each the index of a fact in its child's tree
        ("written", c_int64),  # of `proofs`
        ("proofs", c_int32 * PROOF_SPACE),
        ("trees", Tree * NODES),
    )


class Scores(Structure):
    _fields_ = (
        ("score", c_uint8),
        ("pearl", c_uint8),
        ("diamond", c_uint8),
        ("technique", c_uint8),  # of the step that set the score
    )


class End(Structure):
    """An end of a strong link: the claim that a digit is in one of some cells of a unit."""

    _fields_ = (
        ("digit", c_int64),
        ("cell", c_int64),  # if there is just one, or else NONE
        ("units", c_int64),  # set of those that hold all its cells
        ("positions", c_uint16 * 27),  # in each of those
        ("rivals", c_int64 * 2),  # the cells that it rules its digit out of: the first 54, and the rest
        ("first_link", c_int64),  # of those that start here, or NONE
    )


class StrongLink(Structure):
    """If the end that it starts from is false, the end `to` is true."""

    _fields_ = (
        ("to", c_int32),
        ("next", c_int32),  # from the same end, or NONE
        ("kind", c_uint16),  # CELLS, UNITS, GROUPS or SETS
        ("unit", c_uint16),
        ("positions", c_uint16),  # of a set's cells in that unit
        ("length", c_uint16),  # what it adds to a chain's complexity
    )


class Reached(Structure):
    """A true end, and the last link of the chain that leads to it."""

    _fields_ = tuple((name, c_int32) for name in ("false_end", "link", "parent", "length", "links", "kinds"))


class Web(Structure):
    """The strong links of a position, and the chains from one end."""

    _fields_ = (
        ("end_count", c_int64),
        ("link_count", c_int64),
        ("reached_count", c_int64),
        ("stamp", c_int64),  # of the search from the present start
        ("lowest_end", c_int64),  # that this search may make false
        ("listing", c_int64),  # the stamp under which `outcomes` are kept
        ("numbers", c_uint16 * 512 * 9 * 27),  # by unit, digit and positions: 1 more than an end's index, or 0
        ("ends", End * MOST_ENDS),
        ("links", StrongLink * MOST_LINKS),
        ("reached", Reached * MOST_STEPS),
        ("false_stamps", c_int64 * MOST_ENDS * LAYERS),
        ("true_stamps", c_int64 * MOST_ENDS * LAYERS),
        ("slots", c_int32 * MOST_ENDS * LAYERS),  # where a true end is in `reached`
        ("path", c_int32 * MOST_STEPS),
        ("outcomes", c_int64 * 2 * 65_536),  # by a hash of what a listed chain does: that hash, and its length
    )


class Single(Structure):
    """What a Deduction has to say of a single. `role` is that of its one cell."""

    _fields_ = (("technique", c_int64), ("units", c_int64), ("placed", c_int64), ("role", c_int64))


class Singles(Structure):
    """Singles that follow one another, each with the position before it."""

    _fields_ = (
        ("found", Single * 81),
        ("masks", Masks * 81),
        ("cells", Cells * 82),  # and the digits after the last
    )


CellSets: Any = c_int64 * 2 * 512  # a set of cells for each mask


class Engine(Structure):
    """An Engine starts with a Search, which starts with a Board. So a finder takes its address as any of the three."""

    _fields_ = (
        ("searches", Search * 4),
        ("explaining", c_int64),  # whether proofs are kept
        ("work", c_int64),  # that the nets have done, in steps of about 10 ns
        ("most_work", c_int64),  # past which they give up; below 0 to cancel
        ("unloaded", c_int64),  # the technique whose finder the ladder lacked
        ("scores", Scores),
        ("singles", Singles),
        ("cells_within", CellSets),
        ("pattern", Deduction),  # a uniqueness pattern, while its types are tried
        ("path", c_uint8 * 24),  # the cells of a loop, while it is followed
        ("web", Web),
    )
