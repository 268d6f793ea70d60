"""Sudoku Maker's links and files give exactly their rules, or are refused with the name of what cannot be read."""

import json
import re
from itertools import product
from random import Random

import pytest

import sudoku
from sudoku.grid import PuzzleError, cells_from_string
from sudoku.variants.formats import lzstring, read_variant
from sudoku.variants.formats.text import read_rules
from sudoku.variants.judge import broken_rules
from sudoku.variants.rule import DRAWINGS
from tests import command
from tests.samples import PUZZLE, SOLUTION
from tests.variants.making import JIGSAW

BOXES = {"type": 1, "regions": [cell // 27 * 3 + cell % 9 // 3 for cell in range(81)]}
JIGSAW_MAP = {"type": 1, "regions": [sorted(set(JIGSAW)).index(label) for label in JIGSAW]}
CELLS = [{"value": int(digit), **({} if given == "." else {"given": True})} for given, digit in zip(PUZZLE, SOLUTION)]  # noqa: B905
LINE, LOOP = [0, 1, 2, 11], [0, 1, 10, 0]
WHITE, BLACK = {"edge": 1, "value": 1}, {"edge": 9, "value": 2}


def document(*constraints, basics=({"type": 0}, BOXES), version="1.5.0", **keys):
    return {"formatVersion": version, "puzzle": {"cells": CELLS, "constraints": [*basics, *constraints], **keys}}


def link(document):
    payload = lzstring.compress(json.dumps(document)).rstrip("=").replace("/", "-")
    return "https://sudokumaker.app/?puzzle=" + payload.replace("+", "%2B")


def rules_of(*constraints, **options):
    return read_variant(json.dumps(document(*constraints, **options))).rules


def outside(number, *clues):
    return {"type": number, "clues": [dict(zip(("outerCell", "value", "diagonal"), c, strict=False)) for c in clues]}


READ = [
    ({"type": 10}, "@diagonal down"),
    ({"type": 11, "style": {"color": "#000"}}, "@diagonal up"),
    ({"type": 12}, "@anti-king"),
    ({"type": 13, "name": "knights"}, "@anti-knight"),
    ({"type": 14}, "@disjoint-groups"),
    ({"type": 15}, "@non-consecutive"),
    ({"type": 100, "cells": [10, 0]}, "@even r1c1 r2c2"),
    ({"type": 101, "cells": [80]}, "@odd r9c9"),
    ({"type": 102, "cells": [1]}, "@maximum r1c2"),
    ({"type": 103, "cells": [9]}, "@minimum r2c1"),
    ({"type": 200, "clues": [{"edge": 152, "value": 3}], "negative": []}, "@difference 3 r9c8 r9c9"),
    ({"type": 200, "clues": [WHITE], "negative": [1]}, "@white-dot r1c1 r1c2 @strict-white-dots"),
    ({"type": 201, "clues": [BLACK], "negative": [2]}, "@black-dot r1c1 r2c1 @strict-black-dots"),
    ({"type": 202, "clues": [{"edge": 17, "value": 10}], "negative": [10, 5]}, "@x r1c9 r2c9 @strict-xv"),
    ({"type": 202, "clues": [{"edge": 19, "value": 5}, {"edge": 1, "value": 7}]}, "@v r2c1 r2c2 @sum 7 r1c1 r1c2"),
    ({"type": 300, "thermometers": [[0, 1, 2], [1, 10], [5]], "slow": False}, "@thermo r1c1-r1c3 @thermo r1c2 r2c2"),
    ({"type": 300, "thermometers": [[1, 0]], "slow": True}, "@slow-thermo r1c2 r1c1"),
    ({"type": 301, "cages": [{"cells": [0, 1], "value": 8}]}, "@cage 8 r1c1 r1c2"),
    ({"type": 301, "cages": [{"cells": [0, 1], "value": 0}]}, "@cage r1c1 r1c2"),
    ({"type": 302, "groups": [[0, 13, 26]]}, "@clone r1c1 r2c5 @clone r1c1 r3c9"),
    ({"type": 303, "clues": [{"corner": 12, "digits": [1, 1]}]}, "@quadruple 1 1 r1c2 r1c3 r2c2 r2c3"),
    ({"type": 303, "clues": [{"corner": 19, "digits": [4]}]}, "@quadruple 4 r1c9 r2c9"),
    ({"type": 305, "cells": [0, 40]}, "@extra-region r1c1 r5c5"),
    ({"type": 400, "lines": [LINE]}, "@renban r1c1-r1c3 r2c3"),
    ({"type": 401, "lines": [LOOP], "minDifference": 4}, "@whisper 4 r1c1 r1c2 r2c2 r1c1"),
    ({"type": 402, "lines": [LINE]}, "@palindrome r1c1-r1c3 r2c3"),
    ({"type": 403, "lines": [LINE]}, "@between r1c1-r1c3 r2c3"),
    ({"type": 404, "lines": [LINE], "singleRegionTotals": False}, "@region-sum r1c1-r1c3 r2c3"),
    ({"type": 406, "lines": [LINE], "groups": [896, 14, 112]}, "@entropic r1c1-r1c3 r2c3"),
    ({"type": 406, "lines": [LINE], "groups": [584, 146, 292]}, "@modular r1c1-r1c3 r2c3"),
    ({"type": 406, "lines": [LINE], "groups": [341, 682]}, "@modular 2 r1c1-r1c3 r2c3"),
    ({"type": 407, "lines": [LINE]}, "@lockout r1c1-r1c3 r2c3"),
    ({"type": 408, "bulbsWithArrows": [{"bulbCells": [0, 1], "arrows": [[0, 9]]}]}, "@arrow 2 r1c1 r1c2 r2c1"),
    ({"type": 409, "lines": [LINE]}, "@double-arrow r1c1-r1c3 r2c3"),
    (outside(500, (4, 12, 1), (120, 45, -1)), "@little-killer 12 r1c3-r3c1 @little-killer 45 r9c9-r1c1"),
    (outside(501, (11, 0), (2,)), "@sandwich 0 r1"),
    (outside(502, (43, 12)), "@x-sum 12 r3c9-r3c1"),
    (outside(503, (112, 3)), "@skyscraper 3 r9c2-r1c2"),
    ({"type": 600, "cells": [3]}, "@row-index r1c4"),
    ({"type": 601, "cells": [3]}, "@column-index r1c4"),
    ({"type": 2000, "lines": [[{"x": 0, "y": 0}, {"x": 1, "y": 1}]]}, "@drawings"),
    ({"type": 2001, "cages": [{"cells": [0], "value": "7"}]}, "@drawings"),
    ({"type": 2002, "symbols": [[1, 1]], "params": [{}]}, "@drawings"),
    ({"type": 13, "solverIgnored": True}, "@drawings"),
    ({"type": 2001, "cages": [{"cells": [0], "value": "foglight"}]}, ""),
    ({"type": 4000, "cells": [0]}, ""),
    ({"type": 1000, "disabled": True}, ""),
]


@pytest.mark.parametrize(("constraint", "rules"), READ, ids=[rules for _, rules in READ])
def test_each_type_gives_its_rules(constraint, rules):
    assert rules_of(constraint) == read_rules(rules)


def test_only_givens_are_digits_and_only_while_they_are_switched_on():
    variant = read_variant(link(document()))
    assert (variant.givens, variant.entries) == (cells_from_string(PUZZLE), bytes(81))
    assert read_variant(link(document(basics=[{"type": 0, "disabled": True}, BOXES]))).givens == bytes(81)


def test_boxes_are_not_implied_and_disjoint_groups_follow_the_regions():
    assert rules_of(basics=[]) == read_rules("@no-boxes")
    one_box = {"type": 1, "regions": [-1 if box else 0 for box in BOXES["regions"]]}
    assert rules_of(basics=[one_box]) == read_rules("@no-boxes @extra-region r1c1-r1c3 r2c1-r2c3 r3c1-r3c3")
    regions, *groups = rules_of({"type": 14}, basics=[JIGSAW_MAP])
    assert (regions,) == read_rules(f"@regions {JIGSAW}")
    assert (len(groups), set(groups[0].cells)) == (9, set(map(JIGSAW.index, JIGSAW)))


def test_colours_are_drawings_only_if_players_see_them():
    cells, shown = [{"colors": 2}] * 81, {"sudokuPad": {"showColorMarks": True}}
    assert (rules_of(cells=cells), rules_of(cells=cells, export=shown)) == ((), (DRAWINGS,))


def test_any_negative_constraint_bars_its_values_on_just_the_unmarked_edges():
    rules = rules_of({"type": 202, "clues": [{"edge": 1, "value": 5}], "negative": [5]})

    def is_broken(digits):
        return bool(broken_rules(bytes(digits.get(cell, 0) for cell in range(81)), rules))

    assert not is_broken({0: 2, 1: 3})
    for first, second in [(1, 2), (0, 9), (79, 80), (71, 80)]:
        assert (is_broken({first: 1, second: 4}), is_broken({first: 3, second: 4})) == (True, False)


@pytest.mark.parametrize("groups", [[(1, 2, 3, 4), (5, 6, 7, 8, 9)], [(1, 2, 6), (3, 7, 8), (4, 5, 9)]])
def test_a_line_of_any_groups_has_one_digit_of_each_in_every_stretch(groups):
    masks = [sum(1 << digit for digit in group) for group in groups]
    cells, size = (0, 12, 24, 28), len(groups)  # no two share a unit
    rules = rules_of({"type": 406, "lines": [list(cells)], "groups": masks})
    for digits in Random(1).sample(list(product(range(1, 10), repeat=4)), 150):
        stretches = [digits[start : start + size] for start in range(5 - size)]
        holds = all(set(stretch) & set(group) for stretch in stretches for group in groups)
        grid = bytes(dict(zip(cells, digits, strict=True)).get(cell, 0) for cell in range(81))
        assert (not broken_rules(grid, rules)) == holds


def test_a_dot_that_cannot_hold_a_barred_pair_settles_the_override():
    white = {"type": 200, "clues": [], "negative": [1], "overrideNegativeRatios": True}
    black = {"type": 201, "clues": [{"edge": 9, "value": 3}], "negative": [], "overrideNegativeDifferences": True}
    assert rules_of(white, black) == read_rules("@ratio 3 r1c1 r2c1 @strict-white-dots")


REFUSED = [
    (document({"type": 1000, "definition": {"name": "Pri\x1bmes"}}), r"'Pri\x1bmes' is JavaScript"),
    (document({"type": 16, "groups": [14, 112, 896]}), "global entropy (type 16)"),
    (document({"type": 504, "clues": []}), "numbered rooms (type 504)"),
    (document({"type": 777}), "the unknown type 777"),
    (document({"type": 301, "cages": [], "unique": False}), "cages (type 301): the option 'unique'"),
    (document({"type": 301, "cages": [{"cells": [0], "product": 4}]}), "the option 'product'"),
    (document(wraps=True), "the option 'wraps'"),
    (document(cells=[{"doubler": True}] * 81), "the option 'doubler'"),
    (document({"type": 404, "lines": [LINE], "singleRegionTotals": True}), "'singleRegionTotals'"),
    (document({"type": 400, "lines": [LOOP]}), "closed loop from r1c1"),
    (document({"type": 406, "lines": [LOOP], "groups": [14, 112, 896]}), "closed loop"),
    (document({"type": 406, "lines": [LINE], "groups": [30, 1008]}), "the option 'groups'"),
    (document({"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[0, 9]]}]}), "reading order"),
    (document({"type": 200, "negative": [1]}, {"type": 201, "clues": [BLACK]}), "'overrideNegativeDifferences'"),
    (document({"type": 201, "negative": [2]}, {"type": 200, "clues": [WHITE]}), "'overrideNegativeRatios'"),
    (document({"type": 200, "negative": [1]}, {"type": 200, "clues": [WHITE]}), "a second constraint"),
    (document({"type": 102, "cells": [0]}, {"type": 102, "cells": [1]}), "a maximum cell beside"),
    (document({"type": 200, "clues": [{"edge": 18, "value": 1}]}), "not between two cells"),
    (document(outside(501, (0, 5))), "does not look into the grid"),
    (document(JIGSAW_MAP), "two maps of regions"),
    (document({"type": 14}, basics=[]), "disjoint groups have no agreed meaning"),
    (document(version="1.6.0"), "formatVersion '1.6.0'"),
    (document(type="sudoku", size=6), "size is '6x6'"),
    (document(type="custom", minDigit=0), "digits 0 to 9"),
    (document(type="custom"), "the type 'custom'"),
]


@pytest.mark.parametrize(("refused", "reason"), REFUSED, ids=[reason for _, reason in REFUSED])
def test_what_cannot_be_read_whole_is_refused_by_name(refused, reason):
    with pytest.raises(PuzzleError, match=re.escape(reason)):
        read_variant(json.dumps(refused))


def damaged(value, chance):
    """The value with one of its parts replaced."""
    if not (isinstance(value, list | dict) and value) or chance.random() < 0.1:
        return chance.choice([None, True, -1, 0, 81, 10**30, 1.5, "", "x", [], [[]], [None], {}, [{}], {"a": 1}])
    copy, key = value.copy(), chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = damaged(value[key], chance)
    return copy


def test_a_damaged_document_is_read_or_refused_with_a_message():
    chance, refused = Random(39), 0
    for constraint, _ in READ * 8:
        for broken in (document(damaged(constraint, chance)), damaged(document(constraint, name="A"), chance)):
            try:
                read_variant(json.dumps(broken))
            except PuzzleError:
                refused += 1
    assert len(READ) * 8 < refused < len(READ) * 16


def test_a_link_and_a_file_are_read_wherever_a_puzzle_may_stand(tmp_path):
    saved = document({"type": 301, "cages": [{"cells": [0, 1], "value": 0}]}, name="No. #3 // @home", comment="a @x, b")
    address, renamed = link(saved), {"sudoku": saved["puzzle"], "formatVersion": "1.3.0"}
    texts = [address, f"Monday {address} 3.5", f"id,puzzle\n1,{address}\n", address.replace("%2B", " ")]
    texts += [
        json.dumps(saved),
        json.dumps(saved, indent=2),
        json.dumps(renamed),
        json.dumps({"id": 1, "puzzle": saved}),
    ]
    for number, text in enumerate(texts):
        (tmp_path / str(number)).write_text(text)
    rows = command.objects("batch", *sorted(tmp_path.iterdir()))
    assert [(row["puzzle"], row["solution"]) for row in rows] == [(f"{PUZZLE} @cage r1c1 r1c2", SOLUTION)] * len(texts)
    assert sudoku.solve(address).solution_cells == cells_from_string(SOLUTION)
