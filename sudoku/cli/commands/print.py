import os
from enum import StrEnum
from typing import Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import Failure, prepare, say
from sudoku.cli.inputs import Input
from sudoku.cli.options import (
    InputFormatOption,
    Jobs,
    MaxGuesses,
    Paper,
    PaperOption,
    PuzzleColumn,
    Quiet,
    Rules,
    Sources,
)
from sudoku.cli.output import IMAGES, PICTURES, destination, open_output
from sudoku.cli.run import with_progress
from sudoku.engine import Work
from sudoku.engine.reasoning.rate import grade_of
from sudoku.puzzle import Puzzle
from sudoku.questions.scope import PRINT
from sudoku.questions.validate import validate
from sudoku.reading import Options
from sudoku.report import Report
from sudoku.result import Status
from sudoku.threads import usable_cores
from sudoku.words import counted

PerPage = StrEnum("PerPage", ["1", "2", "4", "6"])
FOUR = PerPage("4")


def command(
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE.pdf", help="The booklet to write. One puzzle can be .svg or .png."
        ),
    ],
    sources: Sources = None,
    per_page: Annotated[PerPage, typer.Option(help="Puzzles on each page.")] = FOUR,
    paper: PaperOption = Paper.A4,
    title: Annotated[str, typer.Option(metavar="TEXT", help="For the top of each page.")] = "Sudoku",
    no_answers: Annotated[bool, typer.Option("--no-answers", help="Leave out the answer key.")] = False,
    rules: Rules = None,
    max_guesses: MaxGuesses = None,
    input_format: InputFormatOption = None,
    puzzle_column: PuzzleColumn = None,
    jobs: Jobs = None,
    quiet: Quiet = False,
) -> int:
    """Make a PDF booklet of puzzles, with an answer key.

    \b
    Examples:
      sudoku print puzzles/easy.txt -o book.pdf --per-page 6 --title "Week 1"
      sudoku print puzzles/killer.txt puzzles/jigsaw.txt -o book.pdf --paper a5 --per-page 2
    """
    from sudoku.writing.pictures import write_figure
    from sudoku.writing.pictures.booklet import Printed, write_booklet
    from sudoku.writing.pictures.figures import grid_figure
    from sudoku.writing.pictures.pages import checked_text

    where = destination(output, None, PICTURES)
    if where.format or os.path.splitext(output)[1].lower() == ".txt":
        raise Failure("print writes a PDF; give -o a name that ends in .pdf")
    title, scope = checked_text(title), PRINT.adding(rules)
    inputs, contents = [Input(source, scope, quiet=quiet) for source in sources or ["-"]], []
    for source in inputs:
        for batch in source.batches(Options(input_format, puzzle_column, answers=False), lambda: prepare(Work.SOLVING)):
            report = _judged(batch, jobs or usable_cores(), max_guesses)
            for index in range(len(batch)):
                result = report.result(index)
                if result.status is not Status.UNIQUE:
                    say(f"{source.place(batch, index)}{result.status}: {result.message}")
                    say("sudoku: only proper puzzles can be printed, so nothing was written")
                    return report.exit_codes[result.status]
                puzzle, solution = batch.puzzle(index), report.verdicts.solution(index) or b""
                contents.append(Printed(puzzle.givens, solution, _grade(puzzle), puzzle.rules))
    if where.picture in IMAGES and len(contents) > 1:
        raise Failure(f"a {where.picture} holds one grid; for {len(contents):,}, write a .pdf")
    with open_output(where, inputs) as out:
        if out.is_terminal:
            raise Failure("print writes a PDF; give -o a name that ends in .pdf")
        if where.picture in IMAGES:
            givens, _, grade, own_rules = contents[0]
            caption = f"{title} ({grade})" if grade else title
            write_figure(out.file, where.picture, grid_figure(givens, givens, caption=caption, rules=own_rules))
            pages = 1
        else:
            pages = write_booklet(out.file, contents, title, int(per_page), paper, with_answers=not no_answers)
    for source in inputs:
        source.tell_skipped(quiet=quiet)
    if not quiet:
        say(f"{counted(len(contents), 'puzzle')} on {counted(pages, 'page')}")
    return 0


def _judged(batch: Batch, jobs: int, max_guesses: int | None) -> Report:
    if not batch.variants:
        return validate(batch, jobs)
    prepare(Work.VARIANTS)
    return with_progress(lambda: validate(batch, jobs, max_guesses=max_guesses))


def _grade(puzzle: Puzzle) -> str:
    """A variant has none, since the techniques know only the classic rules."""
    if puzzle.rules:
        return ""
    prepare(Work.TECHNIQUES)
    return grade_of(puzzle)
