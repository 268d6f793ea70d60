"""`validate`: verdicts on puzzles, on a player's entries and on answers, with no solution in them."""

from functools import partial

from sudoku.batch import NO_GRID, Batch, Reading
from sudoku.engine.checking import answers
from sudoku.engine.checking.diagnose import diagnose, with_faults_diagnosed
from sudoku.engine.checking.many_answers import outcomes_of, that_solve
from sudoku.engine.effort import Budget
from sudoku.engine.solving.solve import Verdicts, solve_batch, where
from sudoku.grid import LINE
from sudoku.puzzle import Puzzle
from sudoku.questions.judgements import ALL_RIGHT, Judgements, score
from sudoku.result import CODES, Result, Status

IMPROPER = (Status.MULTIPLE, Status.CONFLICT, Status.UNSOLVABLE)


def validate(
    batch: Batch, jobs: int = 1, *, attempts: bool = False, max_guesses: int | None = None, postpones: bool = False
) -> Judgements:
    """Only a record with something unusual costs more than its search. With `attempts`, answers may be unfinished.

    With `postpones`, a diagnosis that cannot change a status or the score waits until its result is asked for.
    """
    batch = with_faults_diagnosed(batch)
    report = Judgements(batch, solve_batch(batch, jobs=jobs, max_guesses=max_guesses))
    unusual = _unusual_records(report, attempts)
    if report.has_answers:
        _mark_wrong_answers(report, unusual.union(batch.faults))
    result_of = partial(_own_result, batch, report.verdicts, attempts, max_guesses)
    if postpones:
        report.postpone(_already_settled(report, unusual), result_of)
    for index in unusual.difference(batch.faults, report.postponed):
        report.set_result(index, result_of(index))
    report.figures.update(score(report))
    return report


def _own_result(batch: Batch, verdicts: Verdicts, attempts: bool, max_guesses: int | None, index: int) -> Result:
    verdict = verdicts.result(index, batch.puzzle(index))
    verdict = verdict._replace(other_cells=None)  # a second solution would give digits away
    budget = verdicts.budgets.get(index) or Budget(max_guesses)
    return _judged(verdict, batch.answer(index), attempts, budget)._replace(solution_cells=None)


def _already_settled(report: Judgements, unusual: set[int]) -> set[int]:
    """The records whose status and score are known from their verdicts alone.

    Without answers, these are the records that are not games. With answers, they are the puzzles that have no solution,
    and the plain puzzles whose answer is right.
    """
    batch = report.batch
    if not report.has_answers:
        games = [index for index, puzzle in batch.extended.items() if puzzle.is_game]
        return unusual.difference(games, batch.faults)
    plain = unusual.difference(batch.extended, batch.faults)
    right = plain.intersection(that_solve(batch.puzzles, batch.answers)) if plain else set()
    return right | report.without_solution()


def _unusual_records(report: Judgements, attempts: bool) -> set[int]:
    """Those that need a Result of their own."""
    batch = report.batch
    if report.has_answers and attempts:
        return set(range(len(batch)))
    unusual = {index for status in IMPROPER for index in report.having(status)}
    unusual.update(batch.extended)
    if report.has_answers:  # those that have no plain answer
        unusual.update(where(batch.answers[::LINE], NO_GRID[0]), range(len(batch.answers) // LINE, len(batch)))
    else:  # those that are full already
        unusual.update(where(report.verdicts.blanks, 0))
    return unusual


def _judged(verdict: Result, answer: Reading | None, may_be_unfinished: bool, budget: Budget) -> Result:
    """The verdict on a puzzle, with its entries and its answer checked if it has a solution to check them by."""
    puzzle = verdict.puzzle
    if puzzle is None:
        return verdict
    has_work = puzzle.is_game or answer is not None
    if not has_work or verdict.status is not Status.UNIQUE:
        verdict = diagnose(verdict)
    if puzzle.rules and verdict.status is Status.UNSOLVABLE and isinstance(answer, Puzzle):
        return answers.with_rules_broken_by(answer.cells, verdict)  # which shows a setter the clue that is at fault
    if not has_work or not verdict.solution_cells:
        return verdict
    if answer is None:
        return answers.check_entries(verdict, budget=budget)
    result = answers.check_answer(verdict, answer, must_be_complete=not may_be_unfinished, budget=budget)
    if not puzzle.is_game:
        return result
    game = answers.check_entries(verdict, answers.GAME, budget)
    if game.status is Status.UNDECIDED and result.status is not Status.WRONG:
        return game
    if game.status is not Status.WRONG:
        return result
    cells = tuple(sorted({*result.marked, *game.marked}))
    return result._replace(status=Status.WRONG, notes=game.notes + result.notes, wrong_cells=cells, marked=cells)


def _mark_wrong_answers(report: Judgements, passed_over: set[int]) -> None:
    batch, solutions = report.batch, report.verdicts.lines
    if solutions.startswith(batch.answers) or len(passed_over) == len(batch):
        return
    wrong = CODES[Status.WRONG]
    for index, outcomes in enumerate(outcomes_of(batch.puzzles, batch.answers, solutions)):
        if outcomes != ALL_RIGHT and index not in passed_over:
            report.outcomes[index], report.codes[index] = outcomes, wrong
