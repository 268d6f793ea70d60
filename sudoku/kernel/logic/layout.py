"""The constants and structures that Python and the compiled techniques share.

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
STUCK, CUT_SHORT = 1, 2  # what `score` returns if no technique applies, or if the score passes its limit
UNLOADED = -2  # what the ladder returns when it comes to a finder that has no address yet
LINK_SIZE = 9  # numbers that `chains` writes for a strong link

# A *removal* is `cell << MASK_BITS | mask`.
MASK_BITS = 9

CANDIDATES = 81 * 9
NODES = 2 * CANDIDATES
# The capacities of the arrays below.
MOST_DEDUCTIONS = 16_384  # in a board's log
MOST_REMOVALS = 162  # in a deduction
MOST_FACTS = NODES  # in a tree, which has each node at most once
MOST_CHOICES = FIRST_UNIT_CHOICE + 9 * MOST_UNITS
CLASSIC_CHOICES = FIRST_UNIT_CHOICE + 9 * 27  # enough for Sudoku Explainer's chains, which only classics use
WORDS = 12  # ints in a set of candidates
CELLS_ROOM = 88  # for 81 cells and one to spare, rounded up to whole ints
MOST_RUNGS = 128  # of a ladder
MOST_CLUES = 4096
MOST_CITED = 32  # clues in a deduction
MOST_CLUE_PAIRS = 1 << 16  # related pairs of cells, in all the clues together
MEMO_SIZE = 1 << 16
MOST_PARENTS = 1 << 24  # of all the facts of a search
MOST_PREMISES = MOST_PARENTS // 4  # patterns and clues may use this many parents; plain links get the rest
PROOF_SPACE = 1 << 22  # numbers

Cells: Any = c_uint8 * 81
Masks: Any = c_uint16 * 81
MOST_ENDS, MOST_LINKS, MOST_STEPS, LAYERS = 4096, 65_000, 32_768, 8
EndSet: Any = c_int64 * (MOST_ENDS // 64 + 1)  # a bit for each end


Unit: Any = c_uint8 * 9
Sheet: Any = variant.Masks  # a mask for each cell, as the primitives take them
CellSet: Any = c_int64 * 2  # a bit for each cell: the first HALF cells in one int, and the rest in the other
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
        ("has_further_rules", c_int64),  # whether the puzzle is a variant
        ("unit_count", c_int64),
        ("region_count", c_int64),
        ("units", Unit * MOST_UNITS),
        ("peer_sets", CellSet * 81),
        ("bar_starts", c_int32 * 82),  # where each cell's bars start, and then where the last ends
        # `derive_tables` writes these.
        ("unit_counts", c_uint8 * 81),  # of each cell
        ("units_of", c_uint8 * MOST_UNITS * 81),  # of each cell: its box or region, its row, its column, and any others
        ("positions", c_uint8 * MOST_UNITS * 81),  # the cell's position in each of those units
        ("unit_sets", c_int64 * 81),  # the same units, as bits
        ("peer_counts", c_uint8 * 81),
        ("peers", c_uint8 * 80 * 81),
        ("scan_order", c_uint8 * MOST_UNITS),  # the units in the order that people look through them
        ("shared", c_uint16 * MOST_UNITS * MOST_UNITS),  # the positions of one unit that lie in another
        ("crossing_count", c_int64),
        ("first_line_crossing", c_int64),  # from here on, the first unit of a crossing is a row or a column
        ("crossings", c_uint8 * 2 * MOST_UNITS**2),  # two units that share two or more cells, each way round
        ("segment_counts", c_uint8 * MOST_UNITS),
        ("segments", c_uint16 * MOST_UNITS * MOST_UNITS),  # for each unit, a mask of positions for each crossing
        ("bars", Bar * (81 * 80)),  # Python writes these too
    )


class Span(Structure):
    _fields_ = (("start", c_int32), ("stop", c_int32))


class Clue(Structure):
    """`sudoku.geometry.Clue` for compiled code. Each Span says which part of a list of primitives is this clue's."""

    _fields_ = (
        ("sort", c_int32),
        ("origin_cost", c_int32),
        ("is_one_total", c_int32),  # whether it is just one group, or one sum with weights of 1 and -1
        ("size", c_int32),
        *((name, Span) for name in ("pairs", "groups", "sums", "twins", "automata")),
        ("cells", c_uint8 * CELLS_ROOM),
        # Compiled code writes these. Two clues can be joined into a temporary clue, which uses the primitives of both.
        ("first_part", c_int32),  # its own number, or that of the first of the two
        ("second_part", c_int32),  # NONE, or the number of the second
    )


class Memo(Structure):
    """A remembered result of narrowing a clue. `before` and `after` each pack up to 14 masks into two ints."""

    _fields_ = (("question", c_int64), ("before", c_int64 * 2), ("after", c_int64 * 2))


class Surroundings(Structure):
    _fields_ = (
        ("members", CellSet),  # some cells of a clue
        ("in_sight", CellSet),  # the cells that see any of those
    )


class Clues(Structure):
    _fields_ = (
        ("count", c_int64),
        # Finders for one clue try only those from `first` up to `stop`, so that a step can be redone on its own clue.
        ("first", c_int64),
        ("stop", c_int64),
        ("edition", c_int64),  # rises with each new puzzle, so that the memos of earlier puzzles no longer match
        ("work", c_int64),  # work that has not yet been added to `Engine.work`
        ("tries_left", c_int64),  # in the present search through a clue's fillings
        ("seen", Masks),  # the digits that each cell has had in the fillings found so far
        ("saved", Masks * 82),  # the masks at each level of that search, in the order of the clue's cells
        ("gathered", Sheet),  # the candidates that survive in at least one case of a choice
        ("surroundings", Surroundings),  # of the clue in hand
        ("surroundings_of", Surroundings * MOST_CLUES),
        # For a forcing chain.
        ("assumed", Masks),  # the candidates that its assumption has left so far
        ("premises", Masks),  # like `assumed`, but with only the removals that one fact needs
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
        ("digits", c_int64),  # mask of the digits that the pattern is made of
        ("extras", c_int64),  # mask of the other candidates of its cells
        ("subset", c_int64),  # mask of the digits that a uniqueness pattern of type 3, 4 or 6 depends on
        ("units", c_int64),  # set of the units in which the places of `digits` and `subset` matter
        ("cover", c_int64),  # set of the other units that play a part
        ("single_unit", c_int64),  # where a direct pattern leaves its hidden single
        ("choice", c_int64),  # the choice whose cases a net compares
        ("assumed", c_int64),  # the candidate that a net takes to be true or false
        ("closing", c_int64),  # the candidate that closes a cycle
        ("placed", c_int64),  # a candidate, or NONE
        ("proof", c_int64),  # where the links of a cycle or a net start among the search's proofs, or NONE
        ("chain", c_int64),  # the same for an alternating chain
        ("cited", c_int64),  # how many of `clues` are in use
        ("size", c_int64),  # how many of `cells` and `roles` are in use
        ("count", c_int64),  # how many of `removed` are in use
        ("cells", c_uint8 * CELLS_ROOM),
        ("roles", c_uint8 * CELLS_ROOM),
        ("removed", c_uint16 * MOST_REMOVALS),
        ("clues", c_uint16 * MOST_CITED),  # the numbers of the clues that the deduction rests on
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
        ("is_scoring", c_int64),  # whether techniques find only what Sudoku Explainer finds
        ("weighs", c_int64),  # whether deductions are ranked by their use to a player
        ("best", c_int64),  # the best rank so far
        ("givens_decide", c_int64),  # whether the givens alone make the solution unique
        ("entries", Cells),  # the digit, from 1, of each filled cell that is no given
        ("found", c_int64),
        ("log", Deduction * (MOST_DEDUCTIONS + 1)),  # `log[found]` is the draft of the next deduction
    )


class Fact(Structure):
    """A node that follows from a tree's assumption."""

    _fields_ = (
        ("node", c_uint16),
        ("reason", c_uint16),
        ("count", c_uint16),
        ("weight", c_uint16),  # the complexity of the nested chain behind it
        ("first_sibling", c_uint16),  # the first fact with the same deduction behind it
        ("first", c_int32),  # where its parents start in `Search.parents`
        ("size", c_int32),  # the complexity of all that it depends on
        ("proof", c_int32),  # where the nested chain's proof starts, or NONE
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
    """A search for chains on one board.

    A nested chain uses the engine's next Search, whose board is this board as an assumption has left it.
    """

    _fields_ = (
        ("board", Board),
        ("weak_cells", c_int64),  # whether a true candidate rules out the others of its cell
        ("strong_cells", c_int64),  # whether a cell's last candidate is true
        ("strong_units", c_int64),  # whether a digit's last place in a unit is true
        ("dynamic", c_int64),  # whether removals accumulate, so that they can leave new singles
        ("targets", Candidates),  # for a single chain, the only candidates worth ruling out
        ("holders", Rivals),  # for each digit, the cells that have it
        ("doomed", Masks),  # the candidates that rule themselves out
        ("bound", c_int64),  # the complexity past which nothing is wanted
        ("keeps_all", c_int64),  # whether every conclusion is wanted, not just the best
        ("tips", c_int64),  # the number of branches in the draft; each ends at one node of one tree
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
        ("words", c_int64),  # how many ints each set of candidates below takes; `numbers` gives each candidate's bit
        ("numbers", c_uint16 * CANDIDATES),
        ("candidates", c_uint16 * CANDIDATES),
        ("members", c_int64 * WORDS * (CLASSIC_CHOICES + 1)),  # of each choice, and one to spare
        ("reach", c_int64 * WORDS * CANDIDATES),  # the candidates that each one rules out by static links
        ("used", c_int64),  # how many of `parents` are in use
        ("parents", c_uint16 * MOST_PARENTS),  # each the index of a fact in its child's tree
        ("written", c_int64),  # how many of `proofs` are in use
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
        ("cell", c_int64),  # its cell if it has just one, or else NONE
        ("units", c_int64),  # set of the units that hold all its cells
        ("first_link", c_int64),  # the first of the links that start here, or NONE
        ("cells", CellSet),
        ("rival_digits", c_int64),  # mask of the digits that it rules out somewhere; `rivals` is valid only for these
        ("rivals", Rivals),
        ("positions", c_uint16 * MOST_UNITS),  # in each of its units
    )


class StrongLink(Structure):
    """If the end that it starts from is false, the end `to` is true."""

    _fields_ = (
        ("to", c_int32),
        ("next", c_int32),  # the next link from the same end, or NONE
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
        ("lowest_end", c_int64),  # the search makes no end false whose index is lower than this
        ("has_clue_links", c_int64),  # whether `rivals` includes the weak links that clues make
        ("listing", c_int64),  # the stamp under which `outcomes` are kept
        ("rivals", Rivals * CANDIDATES),  # what each candidate rules out
        ("holders", Rivals),  # for each digit, the cells that have it
        ("linking_clues", c_uint16 * CANDIDATES * CANDIDATES),  # the clue by which one candidate rules out another
        ("numbers", c_uint16 * 512 * 9 * MOST_UNITS),  # by unit, digit and positions: 1 more than an end's index, or 0
        # The rival ends of each end; used only by chains that have links from clues.
        ("rival_ends", EndSet * MOST_ENDS),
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
    """The few fields of a Deduction that a single needs. `role` is the role of its one cell."""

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
        ("work", c_int64),  # the work that the nets have done, in steps of about 10 ns
        ("most_work", c_int64),  # the nets give up when `work` passes this, so a negative value cancels them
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
        ("add_clue_links", c_int64),  # the address of the function of this name, set when a puzzle first has clues
        ("clues", Clues),
    )
