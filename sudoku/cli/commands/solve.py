from typing import Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import Failure, prepare, say
from sudoku.cli.inputs import Input
from sudoku.cli.options import (
    Author,
    First,
    FormatOption,
    InputFormatOption,
    Jobs,
    MaxGuesses,
    OutputOption,
    Pick,
    PuzzleColumn,
    Rules,
    Source,
    Title,
    WithSolution,
)
from sudoku.cli.output import IMAGES, Destination, Output, destination, open_output
from sudoku.cli.passing import answer_names
from sudoku.cli.run import with_progress, write_verdict
from sudoku.cli.tally import exit_code
from sudoku.engine import Work
from sudoku.grid import cells_to_string
from sudoku.questions.scope import SOLVE
from sudoku.questions.solve import list_solutions, solve_and_diagnose
from sudoku.reading import Options
from sudoku.result import Status
from sudoku.threads import usable_cores
from sudoku.writing import TABLES, Format
from sudoku.writing.publishing import Publishing

CANDIDATES_HELP = "Show each digit that some solution has in each cell."
LIMIT_HELP = "The most solutions, for --all or for each candidate."


def command(
    source: Source = None,
    format: FormatOption = None,
    output: OutputOption = None,
    first: First = False,
    every: Annotated[bool, typer.Option("--all", help="List every solution.")] = False,
    candidates: Annotated[bool, typer.Option("--candidates", help=CANDIDATES_HELP)] = False,
    limit: Annotated[int | None, typer.Option(min=0, metavar="N", help=LIMIT_HELP)] = None,
    pick: Pick = None,
    rules: Rules = None,
    max_guesses: MaxGuesses = None,
    input_format: InputFormatOption = None,
    puzzle_column: PuzzleColumn = None,
    jobs: Jobs = None,
    title: Title = None,
    author: Author = None,
    with_solution: WithSolution = False,
) -> int:
    """Solve one puzzle, or say what is wrong with it.

    \b
    Examples:
      sudoku solve 53..7.... 6..195... .98....6. 8...6...3 4..8.3..1 \\
                   7...2...6 .6....28. ...419..5 ....8..79
      sudoku solve puzzles/boxed.txt --format json
      sudoku solve puzzles/killer.txt
    """
    asked = [name for name, is_on in (("--all", every), ("--first", first), ("--candidates", candidates)) if is_on]
    if len(asked) > 1:
        raise Failure(f"{asked[0]} and {asked[1]} contradict each other")
    if limit is not None and not (every or candidates):
        raise Failure("--limit goes with --all or --candidates")
    threads, scope = jobs or usable_cores(), SOLVE.adding(rules)
    where, origin = destination(output, format, () if every else IMAGES), Input(source, scope)
    where = where.published(Publishing(title, author, with_solution))
    is_table = where.format in TABLES
    reading = Options(input_format, puzzle_column, answers=is_table, passes_on=is_table, compiled=False, pick=pick)
    puzzle = origin.only_record("use `sudoku batch` to solve them all, or choose one with --pick N", reading)
    if puzzle.faults:
        from sudoku.cli.miscounts import with_slip_placed

        puzzle = with_slip_placed(puzzle, scope)
    puzzle.cargo.answer_names = answer_names(puzzle)
    origin.tell_skipped(quiet=True)
    with open_output(Destination() if puzzle.faults and where.picture else where, [origin]) as out:
        if candidates:
            return _write_candidates(puzzle, limit, threads, max_guesses, origin, out)
        if puzzle.extended:  # rules and pencil marks can take long
            prepare(Work.VARIANTS if puzzle.variants else Work.SOLVING)
            report = with_progress(lambda: solve_and_diagnose(puzzle, threads, first=first, max_guesses=max_guesses))
        else:
            if not puzzle.faults:
                prepare(Work.SOLVING)
            report = solve_and_diagnose(puzzle, first=first)
        result = report.result(0)
        if every and result.status is Status.MULTIPLE:
            _write_all(puzzle, limit, threads, max_guesses, out)
        else:
            write_verdict(report, origin, out)
            if result.other_cells and out.format not in (Format.GRID, Format.JSON):
                say(f"another solution: {cells_to_string(result.other_cells)}")
    return exit_code(report)


def _write_candidates(
    puzzle: Batch, limit: int | None, jobs: int, max_guesses: int | None, source: Input, output: Output
) -> int:
    from sudoku.questions.true_candidates import show_candidates  # here, so that solving loads none of it

    if not puzzle.faults:
        prepare(Work.VARIANTS, Work.TRUE_CANDIDATES, *(() if puzzle.variants else (Work.SOLVING,)))
    is_piped = not (output.asked or output.picture or output.is_terminal)
    finds_proper = not is_piped and output.asked not in (Format.LINE, Format.LINK)  # the others have room for them
    report = with_progress(
        lambda: show_candidates(puzzle, jobs, limit=limit, finds_proper=finds_proper, max_guesses=max_guesses)
    )
    write_verdict(report.as_rules() if output.asked is Format.LINK else report, source, output)
    return exit_code(report)


def _write_all(puzzle: Batch, limit: int | None, jobs: int, max_guesses: int | None, output: Output) -> None:
    output.start(single=False)
    listed = 0
    for listing in list_solutions(puzzle, limit, jobs, max_guesses):
        if listing is None:
            say(f"multiple: stopped at the limit of {listed:,}; there are more solutions")
            return
        output.write_report(listing)
        listed += len(listing)
    say(f"multiple: these are all {listed:,} solutions")
