"""The terms in which a deduction is told: the compiled techniques write them, and `explaining` reads them.

They are plain ints, since they are compiled into the kernel.
"""

# The *role* of a cell in a deduction. A cell with one of these roles matters as a place where a digit can go.
PLACE, FIN, NEAR_END, FAR_END, FIRST_COLOUR, SECOND_COLOUR = range(6)
# A cell with one of these roles matters for all the candidates that it holds.
HELD, HINGE, EXIT, PARTNER, BOX_PARTNER, OTHER_HELD = range(6, 12)
HELD_ROLES = (HELD, HINGE, EXIT, PARTNER, BOX_PARTNER, OTHER_HELD)

# The *subtype* of a deduction has a different meaning for each kind of technique. The subtype of a net says what its
# branches are. Of equally short nets, the one with the lowest subtype wins.
DOUBLE = 0  # one candidate, true and false
BY_CELL = 1  # each candidate of a cell
BY_UNIT = 2  # each place of a digit in a unit
CONTRADICTION = 3  # the two sides of a clash that one assumption leads to
# The subtype of a uniqueness pattern is its type, 1 to 6, or this:
HIDDEN_TYPE_3 = 7  # type 3, with a hidden subset in place of a naked one
# Any other technique has the subtype 0 for its plain form, and at most one other subtype.
SASHIMI = 1  # of a finned fish
CLOSED = 1  # of a chain that is a loop
WRAP = 1  # of a colouring in which one colour clashes with itself

# Units are numbered in this order: rows, columns, boxes or regions, and any that a variant's rules add.
FIRST_ROW, FIRST_COLUMN, FIRST_BOX = 0, 9, 18
MOST_UNITS = 48  # a unit beyond this limit only makes its cells peers

# The *reason* why a link of a chain holds is a unit's number, or one of these.
IN_CELL = MOST_UNITS
ASSUMED = MOST_UNITS + 1
IN_SET = MOST_UNITS + 2  # an almost locked set
BY_RULE = MOST_UNITS + 3  # a rule by which one cell's digit bars another's outright, such as anti-knight
BY_TECHNIQUE = 64  # the reason is this plus the code of a nested technique
BY_PLACES = 192  # this plus the number of a unit in which the digit's last few places all see the cell
BY_CLUE = 256  # this plus the number of a clue

# A *clue* is some cells that a variant's rules tie together. Its *sort* is one of these bits.
CAGE = 1  # with a total
OTHER_RULE = 2  # a line, a dot, an outside clue, and so on
INNIES, OUTIES, DIFFERENCE, SPLIT_CAGE = 4, 8, 16, 32  # sums that follow from the rule of 45
LEFTOVERS = 64  # two sets of cells in a jigsaw that hold the same digits
DRAWN = CAGE | OTHER_RULE  # the sorts that the puzzle shows
HIDDEN_SUMS = INNIES | OUTIES | DIFFERENCE | SPLIT_CAGE
EVERY_SORT = DRAWN | HIDDEN_SUMS | LEFTOVERS

# A *choice* is a set of candidates of which just one is true: those of a cell, or a digit's places in a unit.
# A cell's choice has the cell's number. The others follow, nine for each unit.
FIRST_UNIT_CHOICE = 81


def unit_and_digit(choice: int) -> tuple[int, int]:
    """The unit and the digit, 1 to 9, of a choice among a digit's places in a unit."""
    unit, digit = divmod(choice - FIRST_UNIT_CHOICE, 9)
    return unit, digit + 1
