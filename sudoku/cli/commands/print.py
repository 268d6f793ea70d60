import os
from enum import StrEnum
from typing import Annotated

import typer

from sudoku.cli.console import Failure, prepare, say
from sudoku.cli.inputs import Input
from sudoku.cli.options import InputFormatOption, Paper, PaperOption, PuzzleColumn, Quiet, Sources
from sudoku.cli.output import IMAGES, PICTURES, destination, open_output
from sudoku.engine import Work, usable_cores
from sudoku.engine.rate import grade_of
from sudoku.questions.scope import PRINT
from sudoku.questions.validate import validate
from sudoku.reading import Options
from sudoku.result import Status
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
    input_format: InputFormatOption = None,
    puzzle_column: PuzzleColumn = None,
    quiet: Quiet = False,
) -> int:
    """Make a PDF booklet of puzzles, with an answer key.

    \b
    Examples:
      sudoku print puzzles/easy.txt -o book.pdf --per-page 6 --title "Week 1"
    """
    from sudoku.writing.pictures import write_figure
    from sudoku.writing.pictures.booklet import Printed, write_booklet
    from sudoku.writing.pictures.figures import grid_figure
    from sudoku.writing.pictures.pages import checked_text

    where = destination(output, None, PICTURES)
    if where.format or os.path.splitext(output)[1].lower() == ".txt":
        raise Failure("print writes a PDF; give -o a name that ends in .pdf")
    title, inputs, entries = checked_text(title), [Input(source, PRINT) for source in sources or ["-"]], []
    for source in inputs:
        for batch in source.batches(Options(input_format, puzzle_column, answers=False), lambda: prepare(Work.SOLVING)):
            report = validate(batch, usable_cores())
            for index in range(len(batch)):
                result = report.result(index)
                if result.status is not Status.UNIQUE:
                    say(f"{source.place(batch, index)}{result.status}: {result.message}")
                    say("sudoku: only proper puzzles can be printed, so nothing was written")
                    return report.exit_codes[result.status]
                prepare(Work.TECHNIQUES)
                solution = report.verdicts.solution(index) or b""
                entries.append(Printed(batch.givens(index), solution, grade_of(batch.puzzle(index))))
    if where.picture in IMAGES and len(entries) > 1:
        raise Failure(f"a {where.picture} holds one grid; for {len(entries):,}, write a .pdf")
    with open_output(where, inputs) as out:
        if out.is_terminal:
            raise Failure("print writes a PDF; give -o a name that ends in .pdf")
        if where.picture in IMAGES:
            puzzle, _, grade = entries[0]
            write_figure(out.file, where.picture, grid_figure(puzzle, puzzle, caption=f"{title} ({grade})"))
            pages = 1
        else:
            pages = write_booklet(out.file, entries, title, int(per_page), paper, with_answers=not no_answers)
    for source in inputs:
        source.tell_skipped(quiet=quiet)
    if not quiet:
        say(f"{counted(len(entries), 'puzzle')} on {counted(pages, 'page')}")
    return 0
