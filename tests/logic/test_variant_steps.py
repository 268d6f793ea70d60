"""Every step of a variant is proved from what it names, on the sample puzzles and on random rules."""

import contextlib
from functools import cache
from itertools import islice

import pytest

import sudoku
from sudoku.techniques import TEACHING, Family, Needs
from sudoku.variants.kinds import KINDS
from tests.logic.prover.bits import in_cells, name_of
from tests.logic.prover.reading import Reading
from tests.logic.prover.steps import Replay, followed, prove_step, prove_steps, removed_by
from tests.logic.random_variants import RECIPES, random_puzzle
from tests.logic.test_techniques import BUG, LOOP, when_stuck
from tests.samples import ROOT, cell_index, samples

SAMPLES = ["killer", "jigsaw", "diagonal"]
MOST_MOVES = 100  # a random puzzle may need hundreds of forcing chains
OF_VARIANTS = [technique.name for technique in TEACHING if technique.needs is not Needs.NO_FURTHER_RULES]
UNIQUENESS = {technique.name for technique in TEACHING if technique.family is Family.UNIQUENESS}
# The recipes of puzzles whose positions have, between them, an instance of every technique.
LISTED_IN = ["thermo", "killer", "jigsaw killer", "overlapping cages", "diagonal"]
LISTED_IN += ["jigsaw with extra units", "whisper", "anti-knight", "ratio"]


@cache
def explained(recipe):
    text = random_puzzle(recipe, seed=0)
    return text, sudoku.explain(text, moves=MOST_MOVES)


@cache
def positions(recipe):
    """Some of those that its steps pass through, as pencil marks. The latest, which are quickest, come first."""
    replays = (replay for _, replay in followed(*explained(recipe)))
    return [replay.as_marks() for replay in islice(replays, 0, None, 12)][::-1]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_steps_of_a_sample_are_proved_and_fill_the_grid(name):
    text = sudoku.solve((ROOT / "puzzles" / f"{name}.txt").read_text()).puzzle.as_text()
    steps = sudoku.explain(text)
    prove_steps(text, steps)
    assert sum(bool(step.placed) for step in steps) == text[:81].count(".")
    assert "reveal" not in {step.technique for step in steps}


def test_every_kind_of_rule_has_a_recipe():
    assert set(KINDS) <= set(RECIPES)


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_steps_of_random_rules_are_proved(recipe):
    text, steps = explained(recipe)
    assert steps
    prove_steps(text, steps)
    assert UNIQUENESS.isdisjoint(step.technique for step in steps)


def cells_behind(step, replay):
    """Those that a step rests on: its own, and those of the units that it names."""
    units = Reading(step.message, replay.ruled).everything().units
    return set(map(cell_index, step.cells)).union(*units)


@pytest.mark.parametrize("recipe", RECIPES)
def test_each_step_before_a_digit_removes_something_that_a_later_one_rests_on(recipe):
    unused = []
    for step, replay in followed(*explained(recipe)):
        behind = in_cells(cells_behind(step, replay))
        unused = [earlier for earlier in unused if not removed_by(earlier) & behind]
        if step.technique == "reveal":  # no digit was found, so all that was removed is told
            unused = []
        elif step.placed:
            assert [earlier.message for earlier in unused] == []
        else:
            unused.append(step)


@pytest.mark.parametrize("name", OF_VARIANTS)
def test_every_listed_instance_is_proved(name):
    texts = (text for recipe in LISTED_IN for text in positions(recipe))
    listings = list(islice(((text, steps) for text in texts if (steps := sudoku.explain(text, technique=name))), 2))
    assert listings
    for text, steps in listings:
        replay, solution = Replay(text), sudoku.solve(text).solution_cells
        for step in steps[:: 1 + len(steps) // 8]:
            assert step.technique == name
            prove_step(step, replay, solution)


@pytest.mark.parametrize("name", ["unique rectangle", "hidden rectangle", "BUG", "unique loop"])
def test_a_uniqueness_pattern_is_never_used_in_a_variant(name):
    """The rule changes no candidate, so the pattern is still there."""
    stuck = (when_stuck(puzzle) for puzzle in [BUG, LOOP, *samples("expert")])
    cells, solution = next(own for own in stuck if sudoku.explain(own[0], technique=name))
    filled = next(cell for cell in range(81) if cells[cell] != ".")
    text = f"{cells} @candidates {solution[filled]} {name_of(filled)}"
    steps = sudoku.explain(text)
    prove_steps(text, steps)
    assert UNIQUENESS.isdisjoint(step.technique for step in steps)
    with contextlib.suppress(sudoku.PuzzleError):  # to be refused is as good as to find none
        assert sudoku.explain(text, technique=name) == []
