"""Inputs in the variants' formats, written the way that each format's own program writes them."""

import json

from sudoku.grid import BOXES, PuzzleError
from sudoku.variants.formats.text import read_rules, rules_as_text
from sudoku.variants.groupings import SIGHT_LINES, ray
from sudoku.variants.kinds import make_rule

BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
# The boxes, but with r1c4 in the first and r3c3 in the second.
JIGSAW = "aaaabbcccaaabbbcccaabbbbccc" + "dddeeefff" * 3 + "ggghhhiii" * 3
BOX_MAP = "aaabbbccc" * 3 + JIGSAW[27:]


def canonical(text):
    return rules_as_text(read_rules(text))


def compress(text):
    """As lz-string's `compressToBase64`."""
    raw = text.encode("utf-16-le")
    units = [chr(raw[place] | raw[place + 1] << 8) for place in range(0, len(raw), 2)]
    codes, unsent, bits = {}, set(), []
    known = 2  # the highest code that the other side can expect

    def put(value, width):
        bits.append(f"{value:0{width}b}"[::-1])

    def send(phrase):
        nonlocal known
        if phrase in unsent:
            unsent.remove(phrase)
            is_wide = ord(phrase) > 255
            put(int(is_wide), known.bit_length())
            put(ord(phrase), 16 if is_wide else 8)
            known += 1
        else:
            put(codes[phrase], known.bit_length())
        known += 1

    phrase = ""
    for unit in units:
        if unit not in codes:
            codes[unit] = len(codes) + 3
            unsent.add(unit)
        if phrase + unit in codes:
            phrase += unit
        else:
            send(phrase)
            codes[phrase + unit] = len(codes) + 3
            phrase = unit
    send(phrase)
    put(2, known.bit_length())
    stream = "".join(bits)
    stream += "0" * (6 - len(stream) % 6)
    payload = "".join(BASE64[int(stream[place : place + 6], 2)] for place in range(0, len(stream), 6))
    return payload + "=" * (-len(payload) % 4)


def fpuzzles(cells=None, **keys):
    """An f-puzzles document. `cells` holds the objects of some cells, by their numbers."""
    cells = cells or {}
    return {"size": 9, "grid": [[cells.get(9 * row + column, {}) for column in range(9)] for row in range(9)], **keys}


def payload_of(document):
    return compress(json.dumps(document, separators=(",", ":"), ensure_ascii=False))


def solo_walls(labels):
    edges = [(9 * row + column, 9 * row + column + 1) for row in range(9) for column in range(8)]
    edges += [(9 * row + column, 9 * row + column + 9) for column in range(9) for row in range(8)]
    text, run = "", 0
    for is_open in [labels[first] == labels[second] for first, second in edges] + [False]:
        if is_open:
            run += 1
            continue
        while run > 25:
            text, run = text + "z", run - 25
        text, run = text + "_abcdefghijklmnopqrstuvwxy"[run], 0
    return text


def random_rule(kind, random):
    """Some rule of this kind that `make_rule` accepts."""
    if kind.name == "regions":
        labels = [region for region, box in enumerate(BOXES) for _ in box]
        random.shuffle(labels)
        order = list(dict.fromkeys(labels))
        return make_rule("regions", tuple(map(order.index, labels)))
    likely = range(-2, 4) if kind.name in ("equal-sums", "weighted-sum") else range(46)
    small = [value for value in likely if value in kind.numbers.values]
    while True:
        numbers = tuple(random.choice(small) for _ in range(random.choice(kind.numbers.how_many[:4])))
        cells = tuple(random.sample(range(81), random.choice(kind.cells[:5])))
        if len(cells) == 9:
            cells = random.choice(sorted(SIGHT_LINES))
        elif kind.name == "little-killer":
            cells = ray(0, random.randrange(9), 1, random.choice((-1, 1)))
        try:
            return make_rule(kind.name, numbers, cells)
        except PuzzleError:
            continue
