"""What Python and the compiled techniques share.

Here a digit is 0 to 8, a *candidate* is `9 * cell + digit`, and a *node* is
`2 * candidate`, plus 1 if it says that the candidate is true. A *score* is in
tenths of a point on Sudoku Explainer's scale. Roles, subtypes, reasons and
choices are numbered in `sudoku/terms.py`.
"""

from ctypes import POINTER, Structure, c_int32, c_int64, c_uint8, c_uint16
from typing import Any

from sudoku.kernel.variant import layout as variant
from sudoku.terms import FIRST_BOX, FIRST_UNIT_CHOICE, MOST_UNITS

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
MOST_FACTS = NODES  # in a tree, which has each node at most once
MOST_CHOICES = FIRST_UNIT_CHOICE + 9 * MOST_UNITS
CLASSIC_CHOICES = FIRST_UNIT_CHOICE + 9 * 27  # all that the scale's chains need, as only classics have those
WORDS = 12  # ints in a set of candidates
CELLS_ROOM = 88  # for 81 cells and one to spare, rounded up to whole ints
MOST_RUNGS = 128  # of a ladder
MOST_CLUES = 4096
MOST_CITED = 32  # clues in a deduction
MOST_CLUE_PAIRS = 1 << 16  # of all clues
MEMO_SIZE = 1 << 16
MOST_PARENTS = 1 << 24  # of all the facts of a search
MOST_PREMISES = MOST_PARENTS // 4  # of those, for patterns and clues. The rest are kept for plain links.
PROOF_SPACE = 1 << 22  # numbers

Cells: Any = c_uint8 * 81
Masks: Any = c_uint16 * 81
MOST_ENDS, MOST_LINKS, MOST_STEPS, LAYERS = 4096, 65_000, 32_768, 8
EndSet: Any = c_int64 * (MOST_ENDS // 64 + 1)  # a bit for each end


Unit: Any = c_uint8 * 9
Sheet: Any = variant.Masks  # a mask for each cell, as the primitives take them
CellSet: Any = c_int64 * 2  # a bit for each cell: the first HALF of them, and the rest
HALF = 54
Rivals: Any = CellSet * 9  # for each digit, the cells that it is ruled out of


class Ladder(Structure):
    _fields_ = (("size", c_int64), ("techniques", c_uint8 * MOST_RUNGS), ("finders", c_int64 * MOST_RUNGS))


class Bar(Structure):
    """What a cell's digit rules out of another cell at once, by a variant's rules."""

    _fields_ = (("cell", c_uint16), ("masks", c_uint16 * 9))  # the other cell, and what each digit rules out there


class Geometry(Structure):
    """`sudoku.geometry.Geometry` as tables. A cell's *position* in a unit is its index there, from 0 to 8."""

    _fields_ = (
        # Python writes these.
        ("has_further_rules", c_int64),  # whether it is a variant's
        ("unit_count", c_int64),
        ("region_count", c_int64),
        ("units", Unit * MOST_UNITS),
        ("peer_sets", CellSet * 81),
        ("bar_starts", c_int32 * 82),  # where each cell's bars start, and then where the last ends
        # `derive_tables` writes these.
        ("unit_counts", c_uint8 * 81),  # of each cell
        ("units_of", c_uint8 * MOST_UNITS * 81),  # of each cell: its box or region, its row, its column, and any others
        ("positions", c_uint8 * MOST_UNITS * 81),  # in each of those
        ("unit_sets", c_int64 * 81),  # the same units, as bits
        ("peer_counts", c_uint8 * 81),
        ("peers", c_uint8 * 80 * 81),
        ("scan_order", c_uint8 * MOST_UNITS),  # the units as people look through them
        ("shared", c_uint16 * MOST_UNITS * MOST_UNITS),  # the positions of one unit that lie in another
        ("crossing_count", c_int64),
        ("first_line_crossing", c_int64),  # from here on, the first unit of a crossing is a row or a column
        ("crossings", c_uint8 * 2 * MOST_UNITS**2),  # two units that share two or more cells, each way round
        ("segment_counts", c_uint8 * MOST_UNITS),
        ("segments", c_uint16 * MOST_UNITS * MOST_UNITS),  # of each unit, the positions of each of its crossings
        ("bars", Bar * (81 * 80)),  # by Python
    )


class Span(Structure):
    _fields_ = (("start", c_int32), ("stop", c_int32))


class Clue(Structure):
    """`sudoku.geometry.Clue`, with its share of each list of primitives."""

    _fields_ = (
        ("sort", c_int32),
        ("origin_cost", c_int32),
        ("is_one_total", c_int32),  # whether it is just one group, or one sum with weights of 1 and -1
        ("size", c_int32),
        *((name, Span) for name in ("pairs", "groups", "sums", "twins", "automata")),
        ("cells", c_uint8 * CELLS_ROOM),
        # Compiled code writes these. Two clues taken together make one more, with no primitives of its own.
        ("first_part", c_int32),  # its own number, or that of the first of the two
        ("second_part", c_int32),  # NONE, or the number of the second
    )


class Memo(Structure):
    """What came of narrowing a clue. Each pair of ints holds up to 14 masks."""

    _fields_ = (("question", c_int64), ("before", c_int64 * 2), ("after", c_int64 * 2))


class Surroundings(Structure):
    _fields_ = (
        ("members", CellSet),  # some cells of a clue
        ("in_sight", CellSet),  # the cells that see any of those
    )


class Clues(Structure):
    _fields_ = (
        ("count", c_int64),
        ("first", c_int64),  # a finder for single clues looks from `first` up to `stop`, so a step can be redone
        ("stop", c_int64),
        ("edition", c_int64),  # it rises with each new puzzle, so that no memo outlives its own
        ("work", c_int64),  # that has not yet been added to `Engine.work`
        ("tries_left", c_int64),  # in the present search through a clue's fillings
        ("seen", Masks),  # the digits that each cell has had in those
        ("saved", Masks * 82),  # at each level of that search, by the cells' places in the clue
        ("gathered", Sheet),  # what is left in any of several cases
        ("surroundings", Surroundings),  # of the clue in hand
        ("surroundings_of", Surroundings * MOST_CLUES),
        # For a forcing chain.
        ("assumed", Masks),  # the candidates that its assumption has left so far
        ("premises", Masks),  # as few of those changes as one fact needs
        ("states", c_uint8 * MOST_CLUES),
        ("waiting_count", c_int64),
        ("waiting", c_uint16 * MOST_CLUES),  # the clues that have a changed cell
        # The puzzle.
        ("counts_of", c_uint16 * 81),
        ("of_cell", c_uint16 * MOST_CLUES * 81),  # the numbers of the clues that each cell is in
        ("all", Clue * (MOST_CLUES + 1)),
        ("pairs", variant.Pair * MOST_CLUE_PAIRS),
        ("memos", Memo * MEMO_SIZE),
        ("primitives", variant.Search),  # the other primitives, and in `now.masks` the candidates that they narrow
    )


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
        ("cited", c_int64),  # of `clues`
        ("size", c_int64),  # of `cells` and `roles`
        ("count", c_int64),  # of `removed`
        ("cells", c_uint8 * CELLS_ROOM),
        ("roles", c_uint8 * CELLS_ROOM),
        ("removed", c_uint16 * MOST_REMOVALS),
        ("clues", c_uint16 * MOST_CITED),  # the numbers of those that it rests on
    )


class Candidates(Structure):
    _fields_ = (
        ("geometry", POINTER(Geometry)),
        ("masks", Masks),  # 0 for a filled cell
        ("filled", Cells),  # the digit, from 1, of each filled cell
        ("places", c_uint16 * 9 * MOST_UNITS),  # for each unit and digit, a mask of the positions open to it
        ("open", c_uint16 * MOST_UNITS),  # for each unit, a mask of its empty positions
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
        ("holders", Rivals),  # for each digit, the cells that have it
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
        ("choices", c_uint8 * MOST_CHOICES),  # the cells, then each unit's digits, whose cases are worth comparing
        ("stamp", c_int64),
        ("stamps", c_int64 * MOST_FACTS),
        ("sibling_stamps", c_int64 * MOST_FACTS),
        ("stack", c_uint16 * MOST_FACTS),
        ("words", c_int64),  # in each of the following sets of candidates, which are numbered by `numbers`
        ("numbers", c_uint16 * CANDIDATES),
        ("candidates", c_uint16 * CANDIDATES),
        ("members", c_int64 * WORDS * (CLASSIC_CHOICES + 1)),  # of each choice, and one to spare
        ("reach", c_int64 * WORDS * CANDIDATES),  # the candidates that each one rules out by static links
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
        ("first_link", c_int64),  # of those that start here, or NONE
        ("cells", CellSet),
        ("rival_digits", c_int64),  # mask of those that it rules out somewhere. Only their `rivals` are written.
        ("rivals", Rivals),
        ("positions", c_uint16 * MOST_UNITS),  # in each of its units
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
        ("has_clue_links", c_int64),  # among its `rivals`
        ("listing", c_int64),  # the stamp under which `outcomes` are kept
        ("rivals", Rivals * CANDIDATES),  # what each candidate rules out
        ("holders", Rivals),  # for each digit, the cells that have it
        ("linking_clues", c_uint16 * CANDIDATES * CANDIDATES),  # by which it does so, where the two are no peers
        ("numbers", c_uint16 * 512 * 9 * MOST_UNITS),  # by unit, digit and positions: 1 more than an end's index, or 0
        ("rival_ends", EndSet * MOST_ENDS),  # of each end, in a chain that has links from clues
        ("false_ends", EndSet),  # the rival ends that the search from the present start has followed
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


DigitsBySubset: Any = c_uint16 * 512  # for each subset of a unit's open positions, the digits that those have
CellSets: Any = CellSet * 512  # a set of cells for each mask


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
        ("digits_in", DigitsBySubset * (FIRST_BOX + 9)),
        ("cells_within", CellSets),
        ("pattern", Deduction),  # a uniqueness pattern, while its types are tried
        ("path", c_uint8 * 24),  # the cells of a loop, while it is followed
        ("trail_size", c_int64),
        ("trail", Deduction * (CANDIDATES + 1)),  # the steps taken towards the next digit
        ("web", Web),
        ("geometry", Geometry),
        ("add_clue_links", c_int64),  # the address of that function, once a puzzle has had clues
        ("clues", Clues),
    )
