"""However an input is damaged, it is read or refused, and what is read can be checked, written and read back."""

import copy
import json
import random

import pytest

from sudoku.grid import PuzzleError, cells_from_string
from sudoku.variants.formats import read_variant
from sudoku.variants.formats.fpuzzles import read_fpuzzles
from sudoku.variants.formats.text import read_rules, rules_as_text
from sudoku.variants.judge import broken_rules, summary
from tests.samples import SOLUTION
from tests.variants.making import JIGSAW, fpuzzles
from tests.variants.test_formats import FPUZZLES_CASES, ISS_CASES, KNIGHTS, OTHER_CASES, PAYLOAD

TRIES = 1500
SPLINTERS = [*"~._-=:,;@#%&?/+ \n\0azAZrc019²٣\ud800", "R9C9", "r1", "9" * 5000, "-1", "~~", "@cages", "%ff", ""]
JUNK = [None, True, 0, -1, 7, 1.5, 10**30, "", "x", "7", "R1C1", "R0C0", [], [[]], [None], ["R1C1"], {}, [{}], {"a": 1}]

FOREIGN = [text for text, _ in ISS_CASES + OTHER_CASES]
FOREIGN += [f"https://f-puzzles.com/?load={PAYLOAD}", f"sudokupad.app/fpuz{PAYLOAD}", json.dumps(KNIGHTS)]
TYPED = [rules for _, rules in ISS_CASES + FPUZZLES_CASES]
TYPED += [f"@cages aabbaa...{'.' * 72} a=15 b=7 a=?", f"@regions {JIGSAW}"] * 10


def damaged_text(text, chance):
    for _ in range(chance.randint(1, 2)):
        start = chance.randint(0, len(text))
        text = text[:start] + chance.choice(SPLINTERS) + text[start + chance.choice([0, 1, 1, 5, 999]) :]
    return text


def damaged_document(document, chance):
    document = copy.deepcopy(document)
    holder, key = document, chance.choice(list(document))
    while isinstance(holder[key], list | dict) and holder[key] and chance.random() < 0.8:
        holder = holder[key]
        key = chance.choice(list(holder)) if isinstance(holder, dict) else chance.choice([0, len(holder) - 1])
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = chance.choice(JUNK)
    return document


def rules_of_foreign_text(chance):
    variant = read_variant(damaged_text(chance.choice(FOREIGN), chance))
    return variant.rules if variant else ()


def rules_of_typed_text(chance):
    return read_rules(damaged_text(chance.choice(TYPED), chance))


def rules_of_a_document(chance):
    return read_fpuzzles(damaged_document(fpuzzles(**chance.choice(FPUZZLES_CASES)[0]), chance)).rules


@pytest.mark.parametrize("damaged_rules", [rules_of_foreign_text, rules_of_typed_text, rules_of_a_document])
def test_damage_is_read_or_refused(damaged_rules):
    chance = random.Random(damaged_rules.__name__)
    refused = 0
    for _ in range(TRIES):
        try:
            rules = damaged_rules(chance)
        except PuzzleError as error:
            assert str(error).isprintable()
            assert len(str(error)) < 1000
            refused += 1
            continue
        assert read_rules(rules_as_text(rules)) == rules
        assert summary(rules)
        assert all(breach.cells for breach in broken_rules(cells_from_string(SOLUTION), rules))
    assert 0 < refused < TRIES
