"""A step's scenes, read as a player would: each link's sentence alone, against the candidates."""

import re

import pytest

import sudoku
from sudoku.explaining.walk import scenes_of
from tests.logic.candidates import common_rivals, group_of, starting_candidates
from tests.logic.test_techniques import when_stuck
from tests.logic.told import CLAIM, read_claim
from tests.samples import samples

NAMES = ["XY-chain", "grouped chain", "ALS chain", "continuous loop", "death blossom"]
NAMES += ["Nishio", "multiple forcing chain", "dynamic forcing chain"]


def check_link(scene, known, candidates):
    """Its premises were shown by earlier scenes of the case, and its claim follows from them alone."""
    text = scene.lines[1]
    if text.startswith("Suppose that "):
        own, is_true, _ = read_claim(text.removeprefix("Suppose that "))
        assert {cell for cell, _ in own} == set(scene.start)
        return own, is_true
    told, _, consequence = text.rpartition(", so ")
    premises = [read_claim(found[0])[:2] for found in CLAIM.finditer(told)]
    assert set(premises) <= known, text
    own, is_true, why = read_claim(consequence, premises[0][0] if premises else None)
    false = frozenset().union(*(some for some, holds in premises if not holds))
    if not is_true:
        assert own <= common_rivals(premises[0][0]), text
    elif letter := re.search(r"as set (\w)", text):
        assert all(letter[1] in scene.sets[cell] for cell, _ in own | false), text
    else:
        unit = re.search(r"its last place in (\w+ \d)", text)
        assert group_of(unit[1] if unit else why, *min(own)) & candidates - false == own, text
    return own, is_true


@pytest.mark.parametrize("name", NAMES)
def test_each_case_is_shown_alone_and_then_each_of_its_links(name):
    positions = (when_stuck(puzzle)[0] for puzzle in samples("expert"))
    position = next(own for own in positions if sudoku.explain(own, technique=name))
    steps = sudoku.explain(position, technique=name)
    for step in steps[:: 1 + len(steps) // 12]:
        scenes, known, seen = scenes_of(step._move), set(), set()
        assert all(step.message.startswith(scene.lines[0]) for scene in scenes)
        for scene in scenes:
            if not scene.latest:
                assert len(re.findall(r"Case \d", " ".join(scene.lines))) == scene.place.startswith("Case")
                continue
            if "ink 1 of" in scene.place:
                known = set()
            own, is_true = check_link(scene, known, starting_candidates(position))
            known.add((own, is_true))
            seen.add((own, is_true))
            assert scene.latest == own
            assert set(scene.truths) == set().union(*(some for some, _ in known))
        assert len(seen) == len({(tuple(link["cells"]), link["digit"], link["true"]) for link in step.chain})
