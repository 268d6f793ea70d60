"""Follows an explanation from a puzzle's first candidates, and proves each step where it stands."""

import sudoku
from sudoku.variants.formats.text import read_rules
from tests.logic.prover.bits import candidate, cell_of, digits_in, each, in_cell, in_cells, places, spelled
from tests.logic.prover.chains import prove_chain
from tests.logic.prover.reading import Reading
from tests.logic.prover.ruled import Ruled
from tests.logic.prover.search import Search, TooLongError
from tests.samples import cell_index


def removed_by(step):
    return sum(candidate(cell_index(cell), digit) for cell, digit in step.removed)


def placed_by(step):
    return candidate(cell_index(step.placed.cell), step.placed.digit) if step.placed else 0


def _written(cells):
    """The candidates of 81 cells or of 729 marks."""
    if len(cells) == 729:
        return sum(1 << index for index, mark in enumerate(cells) if mark != ".")
    return sum(in_cell(cell) if own == "." else candidate(cell, int(own)) for cell, own in enumerate(cells))


def _fails_case_by_case(one, choice, rules, alive, rivals):
    """Whether, with this candidate, each of a choice's breaks one rule alone. Long rules are quicker to try so."""
    return all(any(Search(rivals, [case], facts).refutes(alive, one) for facts in rules) for case in each(choice))


class Replay:
    """A puzzle in our text form, part of the way through. A filled cell keeps its digit as its one candidate."""

    def __init__(self, text):
        cells, _, self.rules = text.partition(" ")
        self.ruled = Ruled(read_rules(self.rules))
        self.at_once = self.ruled.rivals(self.ruled.bars)  # what a digit rules out with no step
        self.alive = _written(cells)
        self.grid = [str(own[0]) if len(own := digits_in(self.alive, cell)) == 1 else "." for cell in range(81)]
        for cell, given in enumerate(self.grid):
            if given != ".":
                self.alive &= ~self.at_once[candidate(cell, int(given))]
        self.alive &= ~self.ruled.never

    def check_data(self, step):
        assert step.grid == "".join(self.grid), "its grid is not that of the steps before it"
        assert bool(step.placed) != bool(step.removed), "it must place or remove"
        assert not (placed_by(step) | removed_by(step)) & ~self.alive, "it changes what is no candidate"
        for name, digits in step.candidates.items():
            cell = cell_index(name)
            assert digits == (digits_in(self.alive, cell) if self.grid[cell] == "." else []), f"{name} has others"

    def prove(self, step):
        alive, reading = self.alive, Reading(step.message, self.ruled)
        false = alive & in_cell(cell_of(placed_by(step))) & ~placed_by(step) if step.placed else removed_by(step)
        cells, named = set(map(cell_index, step.cells)), reading.everything()
        if step.chain:
            prove_chain(step.chain, reading, alive, cells, false)
            return
        outside, rivals = alive & ~in_cells(cells), self.ruled.rivals(named.bars)
        in_units = [places(unit, digit) for unit in named.units for digit in range(1, 10)]
        choices = [*(choice for choice in in_units if not choice & outside), *map(in_cell, cells)]
        search = Search(rivals, choices, [fact for fact in named.facts if fact.cells <= cells])
        for one in each(false):
            try:
                is_false = search.refutes(alive, one)
            except TooLongError:
                rules = [facts for facts in reading.rules() if facts and all(fact.cells <= cells for fact in facts)]
                is_false = any(_fails_case_by_case(one, choice & alive, rules, alive, rivals) for choice in choices)
            assert is_false, f"what it names allows {spelled(one)}"

    def take(self, step):
        self.alive &= ~removed_by(step)
        if placed := placed_by(step):
            self.alive &= ~self.at_once[placed]
            self.grid[cell_of(placed)] = str(step.placed.digit)

    def as_marks(self):
        """The position as a puzzle of its own, with its candidates as pencil marks."""
        marks = "".join(str(index % 9 + 1) if self.alive >> index & 1 else "." for index in range(729))
        return f"{marks} {self.rules}"


def followed(text, steps):
    """Each step, with the replay as it stands before it."""
    replay = Replay(text)
    for step in steps:
        yield step, replay
        replay.take(step)


def prove_step(step, replay, solution):
    """A reveal claims no proof, but like every step it must agree with the solution."""
    true = sum(candidate(cell, digit) for cell, digit in enumerate(solution))
    try:
        replay.check_data(step)
        assert not removed_by(step) & true | placed_by(step) & ~true, "it is not true of the solution"
        if step.technique != "reveal":
            replay.prove(step)
    except (AssertionError, TooLongError) as error:
        error.add_note(f"{step.message}\nin {replay.as_marks()}")
        raise


def prove_steps(text, steps):
    """Of one explanation, from its start."""
    solution = sudoku.solve(text).solution_cells
    for step, replay in followed(text, steps):
        prove_step(step, replay, solution)
