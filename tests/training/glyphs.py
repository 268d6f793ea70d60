"""Digits as masks of ink, from 0 to 1 and cropped tight: set in type, or written by a made-up hand."""

from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

# Ways to write each digit. A stroke is points as two digits each, x then y, and a repeated point is a corner.
STROKES = {
    1: [
        "40 49",
        "13 50 50 59",
        "06 50 50 49",
        "22 50 50 59|29 89",
        "31 50 50 49",
        "04 32 60 60 59",
        "60 39",
        "18 60 60 69",
    ],
    2: [
        "12 30 60 72 55 19 19 89",
        "12 40 72 56 19 07 26 59 89",
        "11 40 61 54 09 09 48 89",
        "10 70 70 19 19 89",
        "22 40 61 65 39 08 17 47 79",
        "01 30 51 35 08 08 39 97",
    ],
    3: [
        "11 40 71 63 34 34 65 77 59 18",
        "10 70 70 34 34 65 77 59 18",
        "20 60 62 34 34 75 78 39 19",
        "11 50 61 34 34 74 87 49 08",
        "20 50 52 33 33 55 57 29",
    ],
    4: [
        "50 06 06 86|60 69",
        "20 15 15 85|61 69",
        "30 05 05 85|53 59",
        "69 60 60 06 06 86",
        "10 14 35 64|70 69",
        "40 16 16 46 85|54 49",
        "20 04 15 74|60 59",
        "60 15 06 96|63 69",
    ],
    5: [
        "80 20 20 14 14 43 75 77 49 18",
        "20 14 14 54 77 49 08|20 90",
        "70 30 22 44 66 58 19",
        "31 24 24 54 66 49 18|31 90",
        "80 10 10 13 13 63 86 69 19",
    ],
    6: [
        "60 32 16 28 49 77 65 35 17",
        "71 50 22 16 39 68 76 54 25",
        "50 23 17 39 67 55 27",
        "40 14 18 49 78 66 36 29",
        "70 33 17 29 58 56 16",
    ],
    7: [
        "10 80 80 39",
        "10 80 80 39|25 85",
        "12 10 10 80 80 54 49",
        "01 40 70 70 49|14 94",
        "10 41 80 80 55 39|25 75",
        "01 70 70 69",
        "13 10 10 70 70 69|35 95",
    ],
    8: [
        "71 40 11 23 66 78 49 18 26 63 71",
        "44 22 40 62 44 17 49 77 44",
        "60 30 22 55 68 39 17 44 80",
        "40 21 23 44 63 61 40|44 16 18 49 78 76 44",
        "70 30 12 45 58 29 17 45 81",
    ],
    9: [
        "71 40 12 24 54 71 71 69",
        "71 40 12 24 54 71 71 76 59 18",
        "70 30 03 34 71 71 49",
        "61 30 12 34 62 62 67 49 29",
    ],
}


def cropped(mask):
    left, top, width, height = cv2.boundingRect((mask > 0.1).astype(np.uint8))
    return mask[top : top + height, left : left + width]


@cache
def typeset(font, text):
    """`font` is a file's path."""
    canvas = Image.new("L", (60 + 60 * len(text), 160))
    ImageDraw.Draw(canvas).text((30, 30), text, 255, ImageFont.truetype(font, 72))
    return cropped(np.asarray(canvas, np.float32) / 255)


def _smoothed(points):
    """Cut the corners of a line again and again."""
    for _ in range(3):
        cuts = np.stack([0.78 * points[:-1] + 0.22 * points[1:], 0.22 * points[:-1] + 0.78 * points[1:]], 1)
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points


def penned(rng, digit, pen):
    """`pen` is the width of the line, in hundredths of the digit's height."""
    canvas, shake = np.zeros((160, 160), np.uint8), rng.normal(0, rng.uniform(0.15, 0.5), (100, 2))
    for stroke in rng.choice(STROKES[digit]).split("|"):
        points = np.array([np.add(divmod(int(point), 10), shake[int(point)]) for point in stroke.split()])
        cv2.polylines(canvas, [(_smoothed(points) * 11 + 30).astype(np.int32)], False, 255, pen, cv2.LINE_AA)
    return cropped(canvas.astype(np.float32) / 255)


def from_mnist(rng, sample):
    """Its strokes are thick, so they are thinned to something like a pen's."""
    large = cv2.GaussianBlur(cv2.resize(sample, (84, 84), interpolation=cv2.INTER_CUBIC), (0, 0), 1.5)
    return cropped(np.clip((large / large.max() - rng.uniform(0.25, 0.6)) * 4, 0, 1))


def distorted(rng, mask, slant):
    """Leaned, turned, stretched and bent."""
    height, width = mask.shape
    side = 2 * max(height, width)
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, 5), 1)
    matrix[0] = matrix[0] * rng.uniform(0.7, 1.15) + np.array([0, -1, height / 2]) * (slant + rng.normal(0, 0.06))
    matrix[:, 2] += (side - width) / 2, (side - height) / 2
    leaned = cv2.warpAffine(mask, matrix, (side, side))
    bend = cv2.resize(
        rng.normal(0, side / 70, (5, 5, 2)).astype(np.float32), (side, side), interpolation=cv2.INTER_CUBIC
    )
    ys, xs = np.indices((side, side), np.float32)
    return cropped(cv2.remap(leaned, xs + bend[..., 0], ys + bend[..., 1], cv2.INTER_LINEAR))
