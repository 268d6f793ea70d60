"""A *survey* counts the solutions of every candidate, up to a limit.

One hunt settles most puzzles. If the hunt takes long, the work goes on in rounds as in `branches.py`, and each round
has *turns* for several hunts and for branches of the census. A turn works on its own copy of the findings, and the
copies are merged in order when the round ends. So even a survey that is cut short gives the same result for any number
of threads.
"""

import ctypes
import struct
from functools import partial
from typing import NamedTuple

from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.load import kernel
from sudoku.kernel.variant.branches import MOST_BRANCHES, Workspaces, divide
from sudoku.kernel.variant.layout import FINISHED, SHEET_SIZE, Findings, Hunt, Masks, Search, State
from sudoku.threads import shared_map
from sudoku.variants.lowering.primitives import Primitives

WORK_PER_TURN = 200_000  # a few milliseconds
ROUNDS_PER_TURN = 8  # rounds gain one more turn each time that this many have passed
# The *pace* is the share of the wanted candidates that a hunt's turn has lately settled. The slower it is, the more
# of the turns go to the census.
EVEN_PACE = 0.01  # at this pace, half of the turns go to the census
LEAST_SHARE = 0.2  # the least share of the turns that the hunts, or the census, may get

_SHEET = struct.Struct("81H")
_COUNTS = struct.Struct("729q")
_MASK_BITS = 8 * ctypes.sizeof(ctypes.c_uint16)


def _as_set(masks: Masks) -> int:
    """An int with a bit for each candidate."""
    return int.from_bytes(masks, "little")


def _as_masks(candidates: int) -> Masks:
    return Masks.from_buffer_copy(candidates.to_bytes(ctypes.sizeof(Masks), "little"))


def _call(name: str, *arguments: ctypes.Structure | int) -> int:
    values = [value if isinstance(value, int) else ctypes.byref(value) for value in arguments]
    return kernel("variant.survey").function(name, len(values))(*values)


def new_findings(masks: list[int]) -> Findings:
    """Findings in which every candidate of these masks is *wanted*: the survey still seeks a solution with it."""
    findings = Findings(limit=1)
    _SHEET.pack_into(findings.wanted, 0, *masks)
    findings.seen[81:] = [1] * (SHEET_SIZE - 81)
    return findings


def raise_limit(findings: Findings, limit: int) -> None:
    """Raise the number of solutions to count, and want again each candidate that may have a solution."""
    findings.limit = limit
    findings.wanted[:81] = possible_masks(findings)
    ctypes.memset(findings.census, 0, ctypes.sizeof(findings.census))


def possible_masks(findings: Findings) -> list[int]:
    return [seen | wanted for seen, wanted in zip(findings.seen[:81], findings.wanted[:81], strict=True)]


def counts_of(findings: Findings) -> tuple[int, ...]:
    return _COUNTS.unpack_from(findings.counts)


def is_settled(findings: Findings) -> bool:
    return not _as_set(findings.wanted)


def new_hunt(findings: Findings, is_symmetric: bool) -> Hunt:
    return Hunt(share=findings.wanted, is_symmetric=is_symmetric)


def advance_hunt(search: Search, findings: Findings, hunt: Hunt, max_guesses: int = ENDLESS) -> int:
    """Run one turn of a hunt, and return why it stopped."""
    return _call("advance_hunt", search, findings, hunt, WORK_PER_TURN, max_guesses)


class Hunter(NamedTuple):
    state: State
    hunt: Hunt

    def target(self) -> int:
        """The hunt's target, as a set with one candidate in it."""
        cell, digit = divmod(self.hunt.target, 9)
        return 1 << _MASK_BITS * cell + digit


class Turn(NamedTuple):
    """The outcome of one turn."""

    findings: Findings
    guesses: int
    work: int
    has_ended: bool


class Survey(Workspaces):
    """The rounds that follow a paused hunt."""

    def __init__(self, puzzle: Primitives, search: Search, findings: Findings, hunt: Hunt) -> None:
        super().__init__(puzzle, search)
        self.findings = findings
        self.hunters = [Hunter(State.from_buffer_copy(search), hunt)]
        _call("take_all_back", search)
        search.guesses = search.probed_at = search.unprobed = 0  # so that the census probes at its own time
        self.branches = [State.from_buffer_copy(search)]
        self.rounds, self.pace, self.hunts_owed = 0, EVEN_PACE, 0.0

    def search_round(self, threads: int) -> tuple[int, int]:
        """Run one round, and return the guesses and the work that it took."""
        turn_count = min(2 + self.rounds // ROUNDS_PER_TURN, MOST_BRANCHES)
        self.rounds += 1
        self.hunts_owed += turn_count * min(max(self.pace / (self.pace + EVEN_PACE), LEAST_SHARE), 1 - LEAST_SHARE)
        hunters = self._hunters(int(self.hunts_owed))
        self.hunts_owed %= 1
        branches = self._branches(turn_count - len(hunters))

        start = Findings.from_buffer_copy(self.findings)
        tasks = [partial(self._turn, start, *hunter) for hunter in hunters]
        tasks += [partial(self._turn, start, branch, None) for branch in branches]
        turns = shared_map(lambda task: task(), tasks, threads)
        for turn in turns:
            _call("merge_findings", self.findings, start, turn.findings)
        for turn in turns[: len(hunters)]:
            settled = 1 - _as_set(turn.findings.wanted).bit_count() / _as_set(start.wanted).bit_count()
            self.pace += (settled - self.pace) / (1 + len(hunters))
        going_on = [branch for branch, turn in zip(branches, turns[len(hunters) :], strict=True) if not turn.has_ended]
        self.branches[: len(branches)] = going_on
        self._settle_visited()
        return sum(turn.guesses for turn in turns), sum(turn.work for turn in turns)

    def _hunters(self, count: int) -> list[Hunter]:
        """Up to `count` hunters, each with its own share of the wanted candidates, including its present target."""
        while len(self.hunters) < count:
            hunt = Hunt.from_buffer_copy(self.hunters[0].hunt)
            hunt.random = len(self.hunters)
            self.hunters.append(Hunter(State.from_buffer_copy(self.hunters[0].state), hunt))
        free, shares = _as_set(self.findings.wanted), []
        for hunter in self.hunters[:count]:
            shares.append(free & hunter.target())
            free ^= shares[-1]
        for index in range(free.bit_count() if count else 0):
            shares[index % count] |= free & -free
            free &= free - 1
        for hunter, share in zip(self.hunters, shares, strict=False):
            hunter.hunt.share = _as_masks(share)
        return [hunter for hunter, share in zip(self.hunters, shares, strict=False) if share]

    def _branches(self, count: int) -> list[State]:
        """Up to `count` branches of the census, divided if there are too few. Any others wait for a later round."""
        for branch in self.branches[:]:
            if len(self.branches) < count and branch.depth:
                self.branches.append(divide(branch))
        return self.branches[:count]

    def _turn(self, start: Findings, state: State, hunt: Hunt | None) -> Turn:
        findings = Findings.from_buffer_copy(start)
        with self.resumed(state) as search:
            if hunt:
                status = advance_hunt(search, findings, hunt)
            else:
                status = _call("advance_census", search, findings, WORK_PER_TURN)
            return Turn(findings, search.guesses - state.guesses, search.work, status == FINISHED)

    def _settle_visited(self) -> None:
        """Stop wanting the candidates that no branch of the census still holds, as all their solutions are counted."""
        unvisited = 0
        for branch in self.branches:
            unvisited |= _as_set((branch.stack[0].before if branch.depth else branch.now).masks)
        self.findings.wanted = _as_masks(_as_set(self.findings.wanted) & unvisited)
