"""What the size of its ink says about a cell. The network sees one square at a time, and cannot compare them."""

import numpy as np

from sudoku.photo.network import SURE
from sudoku.photo.outlines import Array
from sudoku.photo.strokes import Strokes
from sudoku.photo.styles import HANDWRITTEN

# Sizes, weights and contrasts are shares of those of the grid's usual digit.
SURELY_A_MARK, MAYBE_A_MARK = 0.64, 0.74  # the heights under which a printed digit is, or may be, a pencil mark
MARK_WHEN_ENLARGED = 0.88  # the same for a lone 5, on a board whose digits are hardly larger than its marks
DIGIT_HEIGHTS = 0.85, 1.5  # between these, a piece of ink is the size of a digit
DIGIT_CONTRAST = 0.45  # under this, it is a stain, or print that shows through the page
STACK_OF_MARKS = 1.1  # the height from which small pieces are marks above each other, and not one broken digit
ROW_OF_MARKS = 1.35  # the width from which ink may be several marks side by side
CIRCLED_MARKS = 1.6  # the weight from which it may be the discs behind marks
OFF_CENTRE = 0.09  # of a cell, from where the digits stand
SMALLEST_ENTRY = 0.5  # the height under which no lone digit is an entry
FEWEST_SMALL_ENTRIES = 4  # fewer small digits than these are pencil marks
DOUBT = 0.25  # the likelihood that is moved from a blank to the digits, or left with them

BLANK = np.eye(10)[0]


def judged_by_size(digits: Array, hand: Array, strokes: Strokes, is_enlarged: bool) -> Array:
    """The likelihoods again, with small digits as pencil marks, and no sure blank where there is a digit's ink."""
    read = digits.argmax(1)
    is_sure = (read > 0) & (digits.max(1) >= SURE) & (strokes.height > 0)
    is_printed = (read > 0) & (hand < HANDWRITTEN) & (strokes.height > 0)
    # The pencil mark 5 stands in the middle of its cell, so a 5 is no measure of the others.
    usual = is_sure & is_printed & (read != 5)
    if not usual.any():
        usual = is_sure
    if not usual.any():
        return digits
    usual_height = np.median(strokes.height[usual])
    heights, tallest = strokes.height / usual_height, strokes.tallest / usual_height
    is_strong = strokes.contrast > DIGIT_CONTRAST * np.median(strokes.contrast[is_sure])
    is_wide = strokes.width > ROW_OF_MARKS * np.median(strokes.width[usual])
    is_off_centre = np.linalg.norm(strokes.middle - np.median(strokes.middle[usual], 0), axis=1) > OFF_CENTRE
    is_blob = strokes.weight > CIRCLED_MARKS * np.median(strokes.weight[usual])
    is_cluster = is_off_centre & (is_wide | is_blob)

    is_mark = is_printed & (heights < SURELY_A_MARK)
    is_stack = is_printed & (tallest < SURELY_A_MARK) & (heights > STACK_OF_MARKS)
    if (tallest == heights)[usual & ~is_stack].all():  # in a blurred picture, a digit too may fall apart
        is_mark |= is_stack
    if is_enlarged:
        is_mark |= (read == 5) & (heights < MARK_WHEN_ENLARGED)
    is_all_print = not (is_sure & ~is_printed).any()
    if is_all_print:  # Handwriting may be of any size and stand anywhere, but print may not.
        is_mark |= is_strong & (read == 0) & (tallest < SURELY_A_MARK)
        is_mark |= is_strong & ~is_sure & is_cluster & ((read == 0) | is_printed)
    may_be_mark = is_printed & ~is_mark & (heights < MAYBE_A_MARK)

    is_digit_sized = (DIGIT_HEIGHTS[0] < tallest) & (tallest < DIGIT_HEIGHTS[1]) & ~is_cluster
    may_be_digit = (digits[:, 0] > 1 - DOUBT) & is_digit_sized & is_strong & ~is_mark

    # Pencil marks are mostly several to a cell, or stand aside. Many that are alone and central may be small entries.
    is_small = (
        is_strong & (tallest > SMALLEST_ENTRY) & (tallest <= DIGIT_HEIGHTS[0]) & (is_mark | ~is_sure | (read == 0))
    )
    is_lone = is_small & ~is_wide & ~is_off_centre & (strokes.others == 0)
    has_other_marks = is_strong & (is_mark | (read == 0)) & (tallest > 0) & ~is_lone
    if is_lone.sum() >= max(FEWEST_SMALL_ENTRIES, has_other_marks.sum()):
        may_be_digit |= is_small & (is_mark | (digits[:, 0] > 1 - DOUBT))

    judged = digits.copy()
    judged[is_mark] = BLANK
    judged[may_be_mark] = (1 - DOUBT) * BLANK + DOUBT * digits[may_be_mark]
    judged[may_be_digit] = (1 - DOUBT) * BLANK + DOUBT * (1 - BLANK) / 9
    return judged
