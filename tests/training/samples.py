"""Labelled squares for the digits' network, from synthetic boards and the `train` rows of a list of real pictures."""

import csv
import subprocess
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from sudoku.photo.cells import SIZE, enlarged, features_of, squares_of
from sudoku.photo.mesh import Pyramid, meshes_in
from sudoku.photo.outlines import outlines, resized
from sudoku.photo.pages import images_in
from tests.training import boards, screens, variants

UNKNOWN = -1  # a label that does not count
FAINTEST = 0.16  # of the features, under which a digit cannot be made out and is not taught
HAND_FAMILIES = ("Because We", "Breip", "Delphine", "Dkg", "Ecolier", "Humor", "Kristi", "Rufscript", "Steve", "Tomson")
ODD_FAMILIES = ("D050", "Symbols", "Keyboard", "Initials", "Math", "femke", "Script", "Chorus", "Z003", "Tamil")
COMMON_FAMILIES = ("Roboto", "Inter", "Liberation Sans", "Nimbus Sans", "Open Sans")


@cache
def sources():
    from mlxtend.data import mnist_data

    listing = subprocess.run(["fc-list", "-f", "%{file}\t%{fullname}\n"], capture_output=True, text=True, check=True)
    names = dict(sorted(line.split("\t") for line in listing.stdout.splitlines()))
    names = {path: name for path, name in names.items() if path.endswith((".ttf", ".otf"))}

    def having(words):
        return [path for path, name in names.items() if any(word in name for word in words)]

    unfit, slanted = having(HAND_FAMILIES + ODD_FAMILIES + ("Hairline",)), having(("Italic", "Oblique"))
    upright = [path for path in names if path not in unfit + slanted]
    common = [path for path in having(COMMON_FAMILIES) if path in upright]
    pixels, digits = mnist_data()
    mnist = {digit: pixels[digits == digit].reshape(-1, 28, 28).astype(np.float32) for digit in range(1, 10)}
    return boards.Sources(
        3 * upright + 2 * common + [p for p in slanted[::3] if p not in unfit], having(HAND_FAMILIES), mnist
    )


def as_bytes(features):
    return np.clip(features * 64, -127, 127).astype(np.int8)


def _labelled(rng, image, points, digits, hands, is_small=False):
    """Features as bytes, with the labels digit, hand and upright. Most blanks are left out, and some digits turned."""
    pitch = np.linalg.norm(points[0, 1] - points[0, 0])
    shaken = points + pitch * (
        rng.normal(0, rng.choice([0.025, 0.035, 0.06]), 2) + rng.normal(0, rng.uniform(0.005, 0.035), points.shape)
    )
    squares = squares_of(Pyramid(image), np.float32(shaken))
    values = features_of(enlarged(squares) if is_small else squares).reshape(81, SIZE, SIZE, 2)
    labels = np.stack([digits, np.where(digits > 0, hands, UNKNOWN), np.where(digits > 0, 1, UNKNOWN)], 1)
    for cell in np.flatnonzero((digits > 0) & (rng.random(81) < 0.08)):
        quarters, is_mirrored = rng.integers(1, 4), rng.random() < 0.15
        if not (digits[cell] in (1, 6, 8, 9) and quarters == 2) and not (is_mirrored and digits[cell] in (1, 3, 8)):
            values[cell] = np.rot90(values[cell], quarters)[:, :: -1 if is_mirrored else 1].copy()
            labels[cell] = UNKNOWN, UNKNOWN, 0
    ink = np.percentile(values[:, 6:-6, 6:-6, 1], 97, axis=(1, 2))
    kept = np.where(digits != 0, ink > FAINTEST, (ink > FAINTEST) | (rng.random(81) < 0.2))
    return as_bytes(values[kept]), labels[kept].astype(np.int8)


def synthetic(seed):
    rng = np.random.default_rng(seed)
    digits, share = rng.integers(1, 10, 81), rng.random(81)
    givens = digits * (share < rng.uniform(0.25, 0.45))
    kind = rng.choice(["paper", "screen", "clutter"], p=[0.53, 0.45, 0.02])
    entries = (digits - givens) * (share > rng.choice([1, 0.8, 0.55, 0.55, 0.3]))
    if kind == "clutter":
        image = boards.photographed(rng, boards.clutter(rng, sources()))
        values, labels = _labelled(rng, image, boards.CROSSINGS, np.full(81, UNKNOWN), 0)
        return values, labels * [1, 1, 0]
    is_small = kind == "screen" and rng.random() < 0.15
    draw = boards.on_paper if kind == "paper" else partial(screens.on_screen, is_small=is_small)
    image = draw(rng, sources(), givens, entries)
    hands, font = (entries > 0) & (kind == "paper"), rng.choice(sources().fonts)
    if not is_small and rng.random() < 0.1:
        cages, style = variants.some_cages(rng), variants.some_cage_style(rng, image)
        variants.draw_cages(rng, image, cages, {cage[0]: rng.integers(3, 36) for cage in cages}, font, style)
        image = boards.photographed(rng, image, is_paper=kind == "paper", has_small_print=True)
        return _labelled(rng, image, boards.CROSSINGS, givens + entries, hands)
    if not is_small and rng.random() < 0.06:
        variants.draw_marks(rng, image, font)
    image = boards.photographed(rng, image, is_paper=rng.random() < (0.8 if kind == "paper" else 0.12))
    return _labelled(rng, image, boards.CROSSINGS, givens + entries, hands, is_small)


def overwritten(seed):
    """Entries that were written over other digits. Either may be the one that is meant, so neither should seem sure."""
    rng = np.random.default_rng(seed)
    digits, is_given = rng.integers(1, 10, 81), rng.random(81) < 0.35
    image, writer = boards.on_paper(rng, sources(), digits * is_given, np.zeros(81, int)), boards.Writer(rng, sources())
    for cell in np.flatnonzero(~is_given):
        if rng.random() < 0.4:
            writer.write(image, cell, rng.integers(1, 10))
        writer.write(image, cell, digits[cell])
    return _labelled(rng, boards.photographed(rng, image), boards.CROSSINGS, digits, ~is_given)


def train_rows(listing):
    with open(listing) as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["use"] == "train"]


def real(seed, row, folder, copies):
    """The list does not say which digits of a hand-filled grid are printed, nor which way up a picture is."""
    rng, image = np.random.default_rng(seed), next(images_in(Path(folder, row["repository"], row["path"]).read_bytes()))
    digits = np.array([int(digit) for digit in row["grid"].replace(".", "0")])
    meshes = meshes_in(Pyramid(image), outlines(image))
    largest = max(mesh.pitch for mesh in meshes if mesh.clarity > 0.7 * meshes[0].clarity)
    mesh = next(mesh for mesh in meshes if mesh.pitch > 0.8 * largest)
    ink = features_of(squares_of(Pyramid(image), mesh.points))[:, :, 4:-4, 4:-4, 1]
    # The right way up, the squares with one digit look most alike.
    looks = [np.rot90(ink, quarters).reshape(81, -1) for quarters in range(4)]
    spreads = [sum(look[digits == d].var(0).sum() * (digits == d).sum() for d in set(digits)) for look in looks]
    points = np.rot90(mesh.points, np.argmin(spreads))
    scale = min(1, 9 * boards.CELL / np.sqrt(cv2.contourArea(mesh.outline)))
    image, found = resized(image, scale), []
    for _ in range(copies * (3 if row["kind"] == "hand" else 1)):
        changed = (255 * (image / 255) ** rng.uniform(0.6, 1.6)).astype(np.uint8)[..., rng.permutation(3)]
        changed = cv2.GaussianBlur(changed, (0, 0), rng.uniform(0.1, 1.3 if row["kind"] == "hand" else 0.5))
        found.append(_labelled(rng, changed, points * scale, digits, UNKNOWN if row["kind"] == "hand" else 0))
    return found
