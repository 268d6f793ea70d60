"""What each command can honour of a puzzle, and the one place where the rest is refused.

The commands and the library pass every record through `admit` before any question is asked of it.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from sudoku.batch import Batch, Fault, Reading
from sudoku.engine.solving.solve import solve_one
from sudoku.grid import CELL_NAMES, PuzzleError, cells_to_string
from sudoku.masks import FEWEST_GIVENS
from sudoku.puzzle import Puzzle
from sudoku.result import Status
from sudoku.variants.rule import DRAWINGS, Rule
from sudoku.words import listed

GIVENS_ALONE = "only the givens were used, and not the player's entries; `validate` checks those"
DRAWINGS_UNUSED = "a puzzle's drawings and colours were not used, so a rule that only they show plays no part"


class Scope(NamedTuple):
    command: str
    marks: bool = False  # whether it takes a puzzle that was set with pencil marks
    rules: bool = False  # whether it takes a variant
    entries: bool = False  # whether it checks a player's work. If not, it takes a game's givens and says so.
    edits: bool = False  # whether it lets the player go on with a game, so that entries must never become givens
    tells_rules: bool = True  # whether its output names the rules that were applied, and any drawings that were not
    added_rules: tuple[Rule, ...] | None = None  # for every record; none at all if the user said `classic`

    def adding(self, names: str | Iterable[str] | None) -> "Scope":
        """With the rules of `--rules`."""
        if not names:
            return self
        from sudoku.variants.formats.text import rules_named

        return self._replace(added_rules=rules_named(names))


READ = Scope("read", marks=True, rules=True, entries=True, edits=True)
SOLVE = Scope("solve", marks=True, rules=True)
COUNT = Scope("count", marks=True, rules=True)
VALIDATE = Scope("validate", marks=True, rules=True, entries=True)
EXPLAIN = Scope("explain", marks=True, rules=True, entries=True, tells_rules=False)
PLAY = Scope("play", marks=True, rules=True, entries=True, edits=True)
RATE = Scope("rate", marks=True, rules=True)
CANONICAL = Scope("canonical")
DEDUPE = Scope("dedupe")
SHUFFLE = Scope("shuffle")
MINIMIZE = Scope("minimize", rules=True)
PRINT = Scope("print", rules=True)


def admit(batch: Batch, scope: Scope, remark: Callable[[str], None] = lambda text: None) -> Batch:
    """The batch with only what the command can honour. A record that it cannot take at all is malformed."""
    if scope.entries and not scope.edits:
        batch = without_unread_entries(batch)
    indexes = set(range(len(batch))).difference(batch.faults) if scope.added_rules else batch.extended
    changes = {}
    for index in indexes:
        puzzle = batch.puzzle(index)
        reading = admitted(puzzle, scope, remark)
        if reading is not puzzle:
            changes[index] = reading
    if scope.added_rules:
        changes |= {index: with_added_rules(fault, scope) for index, fault in batch.faults.items() if fault.as_typed}
    if changes or scope.added_rules:
        batch = batch.replacing(changes)
        batch.has_added_rules = bool(scope.added_rules)
    return batch


def with_added_rules(fault: Fault, scope: Scope) -> Fault:
    """The repairs of a miscopied map of cages must obey `--rules` too."""
    if not (fault.as_typed and scope.added_rules):
        return fault
    ruled = Fault(fault)
    ruled.as_typed = fault.as_typed._replace(rules=fault.as_typed.rules + scope.added_rules)
    return ruled


def without_unread_entries(batch: Batch) -> Batch:
    """The batch with each picture as malformed whose entries were too hard to read to be judged."""
    faults = {}
    for index, transcript in batch.transcripts.items():
        if transcript.unread_entries and index not in batch.faults:
            cells = listed([CELL_NAMES[cell] for cell in transcript.unread_entries])
            posed = f'"{transcript.puzzle.as_text()}"' if transcript.puzzle.rules else transcript.puzzle.as_text()
            text = f"{posed} --answer {cells_to_string(transcript.puzzle.cells)}"
            advice = f"check {cells} in this reading, and give it as text: {text}"
            faults[index] = Fault(f"the player's digits cannot all be read safely; {advice}")
    return batch.replacing(faults) if faults else batch


def admitted(puzzle: Puzzle, scope: Scope, remark: Callable[[str], None] = lambda text: None) -> Reading:
    if scope.added_rules:
        from sudoku.variants.kinds import combined

        try:
            puzzle = puzzle._replace(rules=combined(puzzle.rules + scope.added_rules))
        except PuzzleError as error:
            return Fault(error)
    if puzzle.rules and not scope.rules:
        return _variant_refused(puzzle, scope.command)
    if DRAWINGS in puzzle.rules and not scope.tells_rules:
        remark(DRAWINGS_UNUSED)
    if puzzle.is_game and not scope.edits and _givens_are_no_puzzle(puzzle):
        puzzle = Puzzle(puzzle.cells, marks=puzzle.marks, rules=puzzle.rules, blurb=puzzle.blurb)
    if puzzle.is_game and not scope.entries:
        remark(GIVENS_ALONE)
        return puzzle.posed
    if puzzle.has_marks and not scope.marks:
        return Fault(f"{scope.command} cannot use pencil marks; give the digits alone")
    return puzzle


def _variant_refused(puzzle: Puzzle, command: str) -> Fault:
    from sudoku.variants.judge import summary

    kind = "it has drawings that may hold rules" if puzzle.rules == (DRAWINGS,) else summary(puzzle.rules)
    way_out = "solve, batch, validate, count, explain, rate, minimize, print and play take variants"
    return Fault(f"this is a variant ({kind}), and {command} takes only classic Sudoku; {way_out}")


def _givens_are_no_puzzle(game: Puzzle) -> bool:
    """Whether the position itself is the puzzle: it was set in pencil marks, or was typed in as entries."""
    has_too_few = not game.rules and 81 - game.givens.count(0) < FEWEST_GIVENS
    return (has_too_few or game.has_marks) and solve_one(game.posed).status is Status.MULTIPLE
