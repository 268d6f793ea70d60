"""What the eye sees in an image: its grids, and how likely each cell is to hold each digit.

Nothing here solves a puzzle. What a `Sight` says of a cell owes nothing to what ought to stand there.
"""

from typing import NamedTuple

import cv2
import numpy as np

from sudoku.masks import FEWEST_GIVENS
from sudoku.photo.cages import Cages, cages_in, glance_at, without_cages
from sudoku.photo.cells import CROPS, enlarged, features_of, nudged, squares_of, turned
from sudoku.photo.curves import smoothed, straightened
from sudoku.photo.division import Division
from sudoku.photo.mesh import CLEAR, Mesh, Pyramid, guessed_meshes, meshes_in, overlap
from sudoku.photo.network import SURE, Likelihoods, classify
from sudoku.photo.outlines import Array, outlines
from sudoku.photo.regions import regions_in
from sudoku.photo.shading import shown_rules, without_diagonals
from sudoku.photo.sizes import judged_by_size
from sudoku.photo.strokes import strokes_of, tints_of
from sudoku.photo.styles import HANDWRITTEN, splits_of, without_odd_type
from sudoku.photo.turns import reading_order, turns_needed
from sudoku.variants.rule import Rule

SURELY_HANDWRITTEN = 0.9
LEAST_UPRIGHT = 0.6  # on average over its digits. A crossword has less.
TRUSTED_UPRIGHT = 0.5  # a square that looks less like a Sudoku's cell than this may be smudged or covered
FEWEST_SURE = 10  # digits, under which a grid is something else than a Sudoku
FEWEST_VARIANT_GIVENS = 8  # where a jigsaw's regions, diagonals or windows are drawn
MOST_MISSES = 8  # meshes that turn out to be no grid, after which the less clear ones are not tried
LEAST_RELATIVE_CLARITY = 0.5  # the grids of one picture are about equally clear
FEW_DOUBTS = 3  # with more doubtful cells than these, other meshes over the same grid are tried
MOST_OTHER_MESHES = 3
MANY_DOUBTS = 8  # with more doubtful cells than these, a mesh may not lie on the grid's lines at all
MOST_GUESSED_OUTLINES, MOST_GUESSES = 24, 10
NO_MESH = Mesh(np.zeros((10, 10, 2), np.float32), clarity=0)


class Sight(NamedTuple):
    """One grid, turned upright."""

    digits: Array  # of shape (81, 10): how likely each cell is to be blank, and to hold each digit
    hand: Array  # how likely each cell's digit is to be handwritten
    splits: list[Array]  # the plausible ways to tell givens from entries, as `styles` describes them
    cages: Cages | None = None
    regions: Division | None = None  # unless they are the boxes
    shown: tuple[Rule, ...] = ()  # the diagonals and windows that are drawn
    mesh: Mesh = NO_MESH  # where it lies in the image
    quarters: int = 0  # the turns that made it upright
    share: float = 1  # of the image that it covers
    may_have_marks: bool = False  # whether something was glimpsed on a border, which `unread` may look into

    @property
    def doubt_count(self) -> int:
        in_drawings = self.cages.doubt_count if self.cages else len(self.regions.doubts) if self.regions else 0
        return int((self.digits.max(1) < SURE).sum()) + in_drawings

    @property
    def sure_digit_count(self) -> int:
        """A total counts as one."""
        return int((self.digits[:, 1:] >= SURE).sum()) + (self.cages.sure_total_count if self.cages else 0)

    @property
    def is_variant(self) -> bool:
        return bool(self.cages or self.regions or self.shown)

    @property
    def fewest_givens(self) -> int:
        return 0 if self.cages else FEWEST_VARIANT_GIVENS if self.regions or self.shown else FEWEST_GIVENS

    @property
    def is_legible(self) -> bool:
        return self.sure_digit_count >= self.fewest_givens and self.doubt_count <= MANY_DOUBTS

    @property
    def has_handwriting(self) -> bool:
        is_sure_digit = self.digits[:, 1:].max(1) >= SURE
        return bool((is_sure_digit & (self.hand > SURELY_HANDWRITTEN)).any())


def grids_in(image: Array) -> list[Sight]:
    """The grids, in reading order."""
    pyramid, shapes = Pyramid(image), outlines(image)
    found = _grids_on(pyramid, meshes_in(pyramid, shapes))
    if not any(_lies_on_a_grid(sight) for sight in found):
        found = _guessed_grid(pyramid, shapes, found) or found
    if not found:
        return []
    largest = max(found, key=lambda sight: sight.share)
    return [found[index] for index in reading_order([sight.mesh.outline for sight in found], largest.quarters)]


def _lies_on_a_grid(sight: Sight) -> bool:
    """Handwriting may be hard to read under a good mesh. Print that is hard to read means that the mesh is astray."""
    return sight.is_legible or (sight.has_handwriting and sight.mesh.clarity > CLEAR)


def _grids_on(pyramid: Pyramid, meshes: list[Mesh]) -> list[Sight]:
    """Look at the meshes, of which the clearest is first, and keep the best sight of each grid."""
    waiting = list(meshes)
    found: list[Sight] = []
    misses = 0
    while waiting and misses < MOST_MISSES:
        mesh = waiting.pop(0)
        sight = _look_at(pyramid, mesh)
        if sight is None:
            misses += 1
            continue
        same_grid = [other for other in waiting if overlap(mesh, other)]
        for other in same_grid[:MOST_OTHER_MESHES]:
            if sight.doubt_count > FEW_DOUBTS:
                sight = _clearer(sight, _look_at(pyramid, other))
        if sight.doubt_count and not sight.has_handwriting and (straight := straightened(sight.mesh)):
            sight = _clearer(sight, _look_at(pyramid, straight))
        found.append(sight)
        least_clarity = LEAST_RELATIVE_CLARITY * mesh.clarity
        waiting = [other for other in waiting if other.clarity > least_clarity and not overlap(mesh, other)]
    return found


def _guessed_grid(pyramid: Pyramid, shapes: list[Array], found: list[Sight]) -> list[Sight]:
    """The last resort, where the lines have led to nothing legible. It is empty unless a guess is legible."""
    for mesh in guessed_meshes(pyramid, shapes[:MOST_GUESSED_OUTLINES])[:MOST_GUESSES]:
        sight = _look_at(pyramid, mesh) if _shows_digits(pyramid, mesh) else None
        if sight is None or not sight.is_legible:
            continue
        if all(other.sure_digit_count <= sight.sure_digit_count for other in found if overlap(other.mesh, mesh)):
            return [sight, *(other for other in found if not overlap(other.mesh, mesh))]
    return []


def _shows_digits(pyramid: Pyramid, mesh: Mesh) -> bool:
    """One glance, which spares most wrong guesses a full look."""
    seen = classify(features_of(squares_of(pyramid, mesh.points)))
    is_sure_digit = (seen.digits[:, 1:].max(1) >= SURE) & (seen.upright > TRUSTED_UPRIGHT)
    return bool(is_sure_digit.sum() >= FEWEST_GIVENS)


def _clearer(sight: Sight, other: Sight | None) -> Sight:
    """The better of two sights of one grid. One that has fewer doubts only because it misses digits is no better."""
    if other is None or other.sure_digit_count < sight.sure_digit_count:
        return sight
    has_fewer_doubts = other.doubt_count < sight.doubt_count
    return other if has_fewer_doubts or sight.sure_digit_count < sight.fewest_givens else sight


def _look_at(pyramid: Pyramid, mesh: Mesh) -> Sight | None:
    """None unless the mesh holds enough digits for a puzzle, and they look like a Sudoku's."""
    squares = squares_of(pyramid, mesh.points)
    cages, quarters = None, 0
    glance = glance_at(squares)
    if glance.may_have_cages:
        closer = smoothed(pyramid, mesh)
        closer_squares = squares_of(pyramid, closer.points)
        if found := cages_in(closer_squares):
            mesh, squares, (cages, quarters) = closer, closer_squares, found
    may_have_marks = cages.has_marks if cages else glance.may_have_marks
    drawn = _drawings_in(squares)._replace(cages=cages, quarters=quarters, may_have_marks=may_have_marks)
    if drawn.shown:
        squares = without_diagonals(squares)
    sight = _read(squares, drawn, crop=0)
    if sight is None:
        return None
    for crop in CROPS:
        if mesh.clarity > CLEAR and _may_have_tiny_digits(sight):
            sight = _clearer(sight, _read(squares, drawn, crop))
    fewest = sight.fewest_givens
    if sight.sure_digit_count < min(fewest, FEWEST_SURE) or np.count_nonzero(sight.digits.argmax(1)) < fewest:
        return None
    image_area = pyramid.levels[0][..., 0].size
    if sight.quarters and (sight.regions or sight.shown):
        upright = _drawings_in(turned(squares_of(pyramid, mesh.points), sight.quarters))
        sight = sight._replace(regions=upright.regions, shown=upright.shown)
    return sight._replace(mesh=mesh, share=cv2.contourArea(mesh.outline) / image_area)


def _may_have_tiny_digits(sight: Sight) -> bool:
    """Some apps draw digits as small as others' pencil marks. Handwriting is never that small."""
    if sight.cages:
        return False
    if sight.sure_digit_count < sight.fewest_givens:
        return True
    return sight.doubt_count > 1 and not sight.has_handwriting


def _drawings_in(squares: Array) -> Sight:
    """A sight with no digits yet."""
    tints = tints_of(squares)
    return Sight(None, None, [], regions=regions_in(squares, tints), shown=shown_rules(squares, tints))


def _read(squares: Array, drawn: Sight, crop: int) -> Sight | None:
    """Read the squares, with `crop` pixels cut from each side. None if what they hold is not a Sudoku's digits."""
    fewest = drawn.fewest_givens
    features = features_of(enlarged(squares, crop) if crop else squares, is_sparse=fewest < FEWEST_GIVENS)
    seen = classify(features)
    quarters = drawn.quarters if drawn.cages else turns_needed(features, seen, fewest)
    if quarters:
        squares, features = turned(squares, quarters), turned(features, quarters)
        seen = classify(features)
    is_digit = seen.digits.argmax(1) > 0
    if not drawn.cages and is_digit.sum() >= fewest and seen.upright[is_digit].mean() < LEAST_UPRIGHT:
        return None
    digits = _with_second_looks(features, seen)
    if drawn.cages:
        squares = without_cages(squares, drawn.cages)
    else:  # a square that is not trusted could hold anything
        trust = np.where(is_digit, np.minimum(1, seen.upright / TRUSTED_UPRIGHT), 1)[:, None]
        digits = trust * digits + (1 - trust) / 10
    strokes = strokes_of(squares)
    hand = without_odd_type(digits.argmax(1), seen.hand, strokes)
    digits = judged_by_size(digits, hand, strokes, is_enlarged=crop > 0)
    splits = splits_of(digits.argmax(1), hand, strokes, fewest)
    return drawn._replace(digits=digits, hand=hand, splits=splits, quarters=quarters)


def _with_second_looks(features: Array, seen: Likelihoods) -> Array:
    """The likelihoods of the digits, with each handwritten or doubtful one averaged over slightly different views.

    The network can be sure of a misreading, but seldom from every side.
    """
    is_handwritten = (seen.digits.argmax(1) > 0) & (seen.hand > HANDWRITTEN)
    is_hard = is_handwritten | (seen.digits.max(1) < SURE)
    digits = seen.digits.copy()
    if is_hard.any():
        views = nudged(features.reshape(81, *features.shape[2:])[is_hard])
        digits[is_hard] = np.mean([digits[is_hard], *(classify(view).digits for view in views)], 0)
    return digits
