"""Pictures for the tests, drawn with the training's boards in a font that it does not use."""

from importlib.resources import files

import cv2
import numpy as np
from PIL import Image

import sudoku
from tests.samples import PUZZLE, SOLUTION, packed
from tests.training import boards
from tests.training.glyphs import typeset

FONT = str(files("reportlab") / "fonts" / "Vera.ttf")
BOLD_FONT = str(files("reportlab") / "fonts" / "VeraBd.ttf")
BLACK, BLUE, RED = (20, 20, 20), (40, 80, 210), (220, 30, 30)
ALL_ENTRIES = "".join(true if given == "." else "." for given, true in zip(PUZZLE, SOLUTION, strict=True))
ENTRIES = "".join(entry if cell % 3 else "." for cell, entry in enumerate(ALL_ENTRIES))


def ruled_board():
    image = np.full((boards.SIDE, boards.SIDE, 3), 245, np.float32)
    boards.rule(image, 1, 4, 110, BLACK)
    return image


def typed(image, grid, colour=BLACK, font=FONT, height=0.55):
    for cell, digit in enumerate(packed([grid])):
        if digit:
            boards.stamp(image, typeset(font, str(digit)), cell, height, colour)
    return image


def board(puzzle, entries="." * 81, by_hand=False, is_dark=False, seed=3):
    """Entries are in blue, or written with a pen in the hand that `seed` picks."""
    image = typed(ruled_board(), puzzle)
    if by_hand:
        writer = boards.Writer(np.random.default_rng(seed), boards.Sources([FONT]))
        for cell, entry in enumerate(packed([entries])):
            if entry:
                writer.write(image, cell, entry)
    else:
        typed(image, entries, BLUE)
    return 255 - image if is_dark else image


def blur(image, cell, pixels):
    left, top = boards.corner_of(cell)
    inside = image[top + 3 : top + boards.CELL - 3, left + 3 : left + boards.CELL - 3]
    inside[:] = cv2.GaussianBlur(inside, (0, 0), pixels)


def on_page(*placed, size=(1200, 1600)):
    """Each is a board, its left, its top and its side."""
    page = np.full((size[1], size[0], 3), 245, np.float32)
    for image, left, top, side in placed:
        page[top : top + side, left : left + side] = cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA)
    return page


def snapshot(image, seed, has_small_print=False, curl=9):
    """At an angle, curled and shadowed, on a dark table."""
    rng, side = np.random.default_rng(seed), len(image)
    image = boards.photographed(rng, image, has_small_print=has_small_print)
    ys, xs = np.indices((side, side), np.float32)
    curled = cv2.remap(image, xs, ys + curl * np.sin(xs / side * 4), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    square = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]])
    matrix = cv2.getPerspectiveTransform(square * side, np.float32(square * 700 + 250 + rng.uniform(-80, 80, (4, 2))))
    turn = np.vstack([cv2.getRotationMatrix2D((600, 600), rng.uniform(-30, 30), 1), [0, 0, 1]])
    return cv2.warpPerspective(curled, turn @ matrix, (1200, 1200), borderValue=(70, 50, 40))


def saved(image, path):
    Image.fromarray(np.uint8(image)).save(path)
    return path


def validated(path):
    """The verdict on each grid of a picture, as the JSON of `validate` has it, without starting a process."""
    return [result.to_dict() for result in sudoku.validate_many(sudoku.read(path), errors="coerce")]
