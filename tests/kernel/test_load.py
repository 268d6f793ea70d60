import pytest

from sudoku import engine
from sudoku.engine import Work
from sudoku.geometry import CLASSIC
from sudoku.kernel import load
from sudoku.kernel.logic import run
from sudoku.kernel.making import layout as making
from sudoku.kernel.memory import Memory
from sudoku.kernel.variant import layout as variant
from sudoku.techniques import SCORING, TEACHING, TECHNIQUES, technique_named


def test_every_finder_is_in_an_object_and_every_kind_of_work_has_one():
    assert {"logic." + technique.finder.partition(".")[0] for technique in TECHNIQUES} <= set(load.OBJECTS)
    assert set(load.OBJECTS.values()) == {*Work, None}


def test_preparing_loads_only_what_the_work_is_sure_to_need(monkeypatch):
    loaded = []
    monkeypatch.setattr(load, "load_together", loaded.extend)
    monkeypatch.setattr(load, "before_compiling", None)
    engine.prepare(Work.SOLVING, Work.TECHNIQUES, before_compiling=print)
    engine.prepare(Work.SCANNING)
    assert loaded == ["search.solve", "logic.basics", "search.scan"]
    assert load.before_compiling is print


@pytest.mark.parametrize(
    ("ladder", "needed", "cores", "expected"),
    [
        (SCORING, "pointing", 8, ["basics"]),
        (SCORING, "unique loop", 8, ["uniqueness", "cycles"]),
        (SCORING, "forcing chain", 2, ["cycles"]),
        (SCORING, "Nishio", 2, ["nets"]),
        (TEACHING, "skyscraper", 1, ["patterns"]),
        (TEACHING, "skyscraper", 2, ["patterns", "uniqueness"]),
        (TEACHING, "skyscraper", 8, ["patterns", "uniqueness", "chains"]),
    ],
)
def test_the_next_objects_are_compiled_ahead_only_where_that_pays(ladder, needed, cores, expected, monkeypatch):
    loaded = []
    monkeypatch.setattr(run, "load_together", loaded.extend)
    monkeypatch.setattr(run, "usable_cores", lambda: cores)
    run._load_finders(run.Ladders(ladder).of(CLASSIC), technique_named(needed))
    assert loaded == [f"logic.{name}" for name in expected]


def test_structures_of_one_name_in_two_kernels_are_different_types():
    assert Memory(making.Guess) != Memory(variant.Guess)
    assert Memory(making.Guess * 2) != Memory(variant.Guess * 2)
