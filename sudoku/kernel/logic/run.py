"""Calling the compiled techniques."""

import ctypes
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from sudoku.geometry import Geometry
from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.load import is_worth_compiling_ahead, kernel, load_together
from sudoku.kernel.logic.layout import UNLOADED, Engine, Ladder
from sudoku.kernel.logic.setting_up import write_geometry
from sudoku.kernel.pool import Pool, zeroed
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import TECHNIQUES, Technique, holds_in
from sudoku.threads import interruptibly, usable_cores

MASKS = struct.Struct("81H")
NO_MARKS = MASKS.pack(*[ALL_DIGITS] * 81)


class Workspace:
    def __init__(self) -> None:
        self.engine = zeroed(Engine)
        self.geometry: Geometry | None = None  # the geometry that is written in the engine


_workspaces = Pool(Workspace)


class Ladders:
    """The ladders made from one list of techniques.

    A puzzle's ladder has only the techniques that hold in that puzzle. Each finder is loaded when it is first needed.
    """

    def __init__(self, techniques: Iterable[Technique]) -> None:
        self._techniques = list(techniques)
        self._known: dict[object, Ladder] = {}

    def of(self, geometry: Geometry) -> Ladder:
        traits = geometry.rules and (geometry.has_square_boxes, bool(geometry.clues))
        if traits not in self._known:
            codes = [technique.code for technique in self._techniques if holds_in(technique, geometry)]
            ladder = Ladder(len(codes))
            ladder.techniques[: len(codes)] = codes
            self._known[traits] = ladder
        return self._known[traits]


@contextmanager
def borrowed_engine(geometry: Geometry) -> Iterator[Engine]:
    """Lend an engine, set up for this geometry, to one thread. It is large, but few of its pages are touched."""
    workspace = _workspaces.take()
    engine = workspace.engine
    if workspace.geometry is not geometry:
        write_geometry(engine, geometry)
        workspace.geometry = geometry
    engine.work, engine.most_work = 0, ENDLESS
    try:
        yield engine
    except BaseException:
        engine.most_work = -ENDLESS  # this stops a thread that still uses the engine, which is not lent again
        raise
    _workspaces.give_back(workspace)


def climb(name: str, engine: Engine, cells: bytes, marks: Sequence[int] | None, ladder: Ladder, more: int = 0) -> int:
    """Call a function of `ladder.py` on a position that has a solution."""
    function, masks = kernel("logic.basics").function(name, 5), NO_MARKS if marks is None else MASKS.pack(*marks)
    while (result := function(ctypes.byref(engine), cells, masks, ctypes.byref(ladder), more)) == UNLOADED:
        _load_finders(ladder, TECHNIQUES[engine.unloaded])
    return result


def _load_finders(ladder: Ladder, needed: Technique) -> None:
    """Load the compiled object that has this technique's finder, and give the ladder the addresses of its finders.

    The next objects on the ladder are likely to be needed too, so a first run may compile one on each spare core.
    """
    techniques = [TECHNIQUES[code] for code in ladder.techniques[: ladder.size]]
    on_ladder = list(dict.fromkeys(map(_object_of, techniques)))
    needed_now = _object_of(needed)
    later = on_ladder[on_ladder.index(needed_now) + 1 :][: usable_cores() - 1]
    names = [needed_now, *(name for name in later if is_worth_compiling_ahead(name, needed_now))]
    load_together(names)
    for rung, technique in enumerate(techniques):
        if _object_of(technique) in names:
            _, function = technique.finder.split(".")
            ladder.finders[rung] = kernel(_object_of(technique)).address_of(function)


def _object_of(technique: Technique) -> str:
    module, _ = technique.finder.split(".")
    return f"logic.{module}"


def prove(engine: Engine, index: int) -> None:
    """Add the chains nested in a logged deduction to its proof, which lasts until the next call."""
    search = engine.searches[0]
    written = search.written
    interruptibly(lambda: kernel("logic.nets").function("prove_in_full", 2)(ctypes.byref(engine), index))
    search.written = written
