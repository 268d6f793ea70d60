"""The questions that can be asked of a block of records, each giving a result for every record."""

from collections.abc import Iterator
from typing import Any

from sudoku.answers import check_answer
from sudoku.counting import count_solutions
from sudoku.diagnose import diagnose
from sudoku.grid import Cells
from sudoku.reading import Block, Fault, Record
from sudoku.result import Result, Status, malformed
from sudoku.solver import NOTES, Solved

PROPER = Result(Status.UNIQUE, (NOTES[Status.UNIQUE],))
ANSWERED = Result(Status.UNIQUE, ("the answer is complete and right",), wrong_cells=())


def solve_record(record: Record, first: bool = False, keep: int = 2) -> Result:
    if isinstance(record.puzzle, Fault):
        return malformed(record.puzzle)
    return diagnose(record.puzzle, Solved(record.puzzle, first=first, keep=keep).result(0))


def _solved(block: Block, **options: Any) -> Solved:
    """Search a block, unless it holds nothing worth loading the kernel for."""
    return Solved(block.puzzles if len(block.faults) < len(block) else b"", **options)


def solve_block(block: Block, jobs: int, first: bool) -> Iterator[Result]:
    solved = _solved(block, first=first, keep=2, jobs=jobs)
    for index in range(len(block)):
        yield malformed(block.faults[index]) if index in block.faults else solved.result(index)


def validate_block(block: Block, jobs: int = 1) -> Iterator[Result]:
    """Verdicts with no solution in them. Only a record with something wrong costs more than its search."""
    solved = _solved(block, jobs=jobs)
    for index, start in enumerate(range(0, len(block.puzzles), 81)):
        if index in block.faults:
            yield malformed(block.faults[index])
            continue
        plain = solved.status(index) is Status.UNIQUE and index not in block.answer_faults
        answer = bytes(block.answers[start : start + 81])
        if plain and not answer and block.puzzles.find(0, start, start + 81) >= 0:
            yield PROPER
        elif plain and answer == solved.solution(index):
            yield ANSWERED
        else:
            yield _validate(block.cells(index), block[index].answer, solved.result(index))._replace(solution_cells=None)


def _validate(cells: Cells, answer: Cells | Fault | None, verdict: Result) -> Result:
    result = diagnose(cells, verdict)
    if answer is None or not result.solution_cells:
        return result
    if isinstance(answer, Fault):
        return Result(Status.WRONG, (f"the answer is not a grid: {answer}",), wrong_cells=())
    return check_answer(cells, answer, result)


def count_block(block: Block, jobs: int, limit: int) -> Iterator[Result]:
    solved = _solved(block, jobs=jobs)
    several = b"".join(map(block.cells, solved.having(Status.MULTIPLE)))
    # One more than the limit tells a count that is exact from one that was cut short.
    counts = count_solutions(several, limit + 1 if limit else None, jobs)
    for index in range(len(block)):
        if index in block.faults:
            yield malformed(block.faults[index])
        elif (result := solved.result(index)).status is not Status.MULTIPLE:
            yield result._replace(solutions=int(result.status is Status.UNIQUE))
        elif (count := next(counts)) > limit > 0:
            note = f"more solutions than the limit of {limit:,}"
            yield result._replace(notes=(note,), solutions=limit, limit_reached=True)
        else:
            yield result._replace(notes=(f"exactly {count:,} solutions",), solutions=count)


def rate_block(block: Block, jobs: int = 1) -> Iterator[Result]:
    from sudoku.logic import rate_cells  # here, so that the other commands start without it

    solved = _solved(block, jobs=jobs)
    for index in range(len(block)):
        if index in block.faults:
            yield malformed(block.faults[index])
        elif (result := solved.result(index)).status is Status.UNIQUE:
            rating = rate_cells(block.cells(index))
            yield result._replace(notes=(rating.reason,), rating=rating)
        else:
            yield diagnose(block.cells(index), result)
