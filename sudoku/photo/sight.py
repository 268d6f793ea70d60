"""The grids that an image shows, as likelihoods, in reading order."""

from typing import NamedTuple

import cv2
import numpy as np

from sudoku.photo.cells import CROPS, SIZE, enlarged, features, squares_of, stroke_heights, turned
from sudoku.photo.inks import inks_of
from sudoku.photo.mesh import CLEAR, Mesh, Pyramid, meshes_in, overlap
from sudoku.photo.network import Likelihoods, classify
from sudoku.photo.outlines import Array, outlines
from sudoku.rules import FEWEST_GIVENS

SURE = 0.98  # the likelihood from which a cell is not in doubt
SAMPLE = 14  # squares that tell which way up a grid is
MIDDLE = slice(SIZE // 3, -(SIZE // 3))  # of a square, where digits have more ink than pencil marks
LEAST_UPRIGHT, CLEARLY_UPRIGHT = 0.6, 0.93  # on average over its digits
FEWEST_SURE = 10  # digits, under which it is something else than a Sudoku
MOST_MISSES = 8  # meshes that turn out to be no grid, after which the less clear ones are not tried
FEW_DOUBTS, MOST_VIEWS = 3, 3  # with more doubtful cells than these, other views of a grid are tried


class Sight(NamedTuple):
    digits: Array  # of shape (81, 10): how likely each cell is to be blank, and to hold each digit
    hand: Array  # how likely each digit is to be handwritten
    inks: list[list[int]]  # the printed digits' cells, by colour
    outline: Array
    quarters: int  # the turns that make it upright
    share: float  # of the image that it covers

    @property
    def doubts(self) -> int:
        return int((self.digits.max(1) < SURE).sum())

    @property
    def sure_digits(self) -> int:
        return int((self.digits[:, 1:] >= SURE).sum())

    @property
    def written(self) -> Array:
        """Whether each cell surely has a handwritten digit."""
        return (self.digits[:, 1:].max(1) >= SURE) & (self.hand > 0.9)


def grids_in(image: Array) -> list[Sight]:
    pyramid = Pyramid(image)
    waiting, found, misses = meshes_in(pyramid, outlines(image)), list[Sight](), 0
    while waiting and misses < MOST_MISSES:
        mesh = waiting.pop(0)
        if sight := _look_at(pyramid, mesh):
            for other in [other for other in waiting if overlap(mesh, other)][: MOST_VIEWS - 1]:
                sight = _clearer(sight, _look_at(pyramid, other)) if sight.doubts > FEW_DOUBTS else sight
            found.append(sight)
            # The grids of one picture are about equally clear.
            waiting = [other for other in waiting if other.clarity > mesh.clarity / 2 and not overlap(mesh, other)]
        else:
            misses += 1
    return _in_reading_order(found)


def _clearer(sight: Sight, other: Sight | None) -> Sight:
    """A view that has fewer doubts only because it misses digits is no better."""
    return other if other and other.doubts < sight.doubts and other.sure_digits >= sight.sure_digits else sight


def _look_at(pyramid: Pyramid, mesh: Mesh) -> Sight | None:
    """None unless it has enough digits for a puzzle, and they look like a classic Sudoku's."""
    squares = squares_of(pyramid, mesh.points)
    share = cv2.contourArea(mesh.outline) / pyramid.levels[0][..., 0].size
    sight = _read(squares, mesh.outline, share)
    for crop in CROPS if mesh.clarity > CLEAR else ():
        is_enough = sight and sight.sure_digits >= FEWEST_GIVENS
        # Handwriting is never small enough to need enlarging.
        if not sight or (is_enough and (sight.doubts < 2 or sight.written.any())):
            break
        closer = _read(enlarged(squares, crop), mesh.outline, share, is_enlarged=True)
        sight = _clearer(sight, closer) if is_enough or not closer or closer.sure_digits < sight.sure_digits else closer
    is_puzzle = sight and sight.sure_digits >= FEWEST_SURE and np.count_nonzero(sight.digits.argmax(1)) >= FEWEST_GIVENS
    return sight if is_puzzle else None


def _read(squares: Array, outline: Array, share: float, is_enlarged: bool = False) -> Sight | None:
    """None if what they hold is not a Sudoku's digits, as in a crossword or a killer Sudoku."""
    values = features(squares)
    as_it_stands = classify(values)
    quarters = _turns_needed(values, as_it_stands)
    values = turned(values, quarters)
    digits, hand, upright = classify(values) if quarters else as_it_stands
    if is_enlarged and (is_other := ~np.isin(digits.argmax(1), (0, 5))).any():
        # The pencil mark 5 stands in the middle of its cell. Enlarged, only its height tells it from a digit.
        heights = stroke_heights(values)
        digits[~is_other & (heights < 0.88 * np.median(heights[is_other]))] = np.eye(10)[0]
    is_digit = digits.argmax(1) > 0
    if is_digit.sum() >= FEWEST_GIVENS and upright[is_digit].mean() < LEAST_UPRIGHT:
        return None
    # A square that hardly looks like a cell may be smudged or covered, and then it could hold anything.
    trust = np.where(is_digit, np.minimum(1, 2 * upright), 1)[:, None]
    inks = inks_of(turned(squares, quarters), np.flatnonzero(is_digit & (hand < 0.5)).tolist())
    return Sight(digits * trust + (1 - trust) / 10, hand, inks, outline, quarters, share)


def _turns_needed(values: Array, seen: Likelihoods) -> int:
    """It is told from the inked squares that look least upright, since an 8 looks the same upside down."""
    listed = values.reshape(81, *values.shape[2:])
    is_digit = seen.digits.argmax(1) > 0
    if is_digit.sum() >= FEWEST_GIVENS and seen.upright[is_digit].mean() > CLEARLY_UPRIGHT:
        return 0
    ink = np.square(listed[:, MIDDLE, MIDDLE, 1]).sum((1, 2))
    sample = listed[(np.minimum(ink, np.sort(ink)[-FEWEST_GIVENS] / 2) * (1.1 - seen.upright)).argsort()[-SAMPLE:]]
    views = classify(np.stack([np.rot90(sample, quarters, (1, 2)) for quarters in range(4)]))
    fits = (views.upright * (1 - views.digits[:, 0])).reshape(4, SAMPLE).mean(1)
    return int(fits.argmax()) if fits.max() > LEAST_UPRIGHT / 2 else 0


def _in_reading_order(sights: list[Sight]) -> list[Sight]:
    """Row by row, on the page as it stands when its largest grid is upright."""
    quarters = max(sights, key=lambda sight: sight.share).quarters if sights else 0
    corners = [(sight.outline @ [1, 1j]) * (-1j) ** quarters for sight in sights]  # each a complex number
    waiting, ordered = list(range(len(sights))), list[int]()
    while waiting:
        highest = corners[min(waiting, key=lambda index: corners[index].imag.min())].imag
        row = [index for index in waiting if corners[index].imag.min() < highest.mean()]
        ordered += sorted(row, key=lambda index: corners[index].real.min())
        waiting = [index for index in waiting if index not in row]
    return [sights[index] for index in ordered]
