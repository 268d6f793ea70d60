import os
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, BinaryIO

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
from sudoku.questions.reasoning import work_for
from sudoku.questions.scope import PRINT
from sudoku.questions.validate import validate
from sudoku.reading import Options
from sudoku.report import Report
from sudoku.result import Status
from sudoku.threads import usable_cores
from sudoku.variants.lowering.primitives import TooManyRules
from sudoku.words import counted
from sudoku.writing.publishing import Publishing, remarks_on

if TYPE_CHECKING:
    from sudoku.writing.pictures.booklet import Printed

PerPage = StrEnum("PerPage", ["1", "2", "4", "6"])
FOUR = PerPage("4")
USUAL_TITLE = "Sudoku"
TITLE_HELP = f"For the top of each page. Default: a lone puzzle's own title, or {USUAL_TITLE}."
NOT_IN_FONT = "the font lacks some characters of a title, an author or the rules in words, so they are printed as ?"
AUTHOR_HELP = "Of every puzzle. Default: the one that its link names."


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
    title: Annotated[str | None, typer.Option(metavar="TEXT", help=TITLE_HELP)] = None,
    author: Annotated[str | None, typer.Option(metavar="TEXT", help=AUTHOR_HELP)] = None,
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
    from sudoku.writing.pictures.blurbs import is_in_font
    from sudoku.writing.pictures.booklet import Printed, write_booklet
    from sudoku.writing.pictures.pages import checked_text

    where = destination(output, None, PICTURES)
    if where.format or os.path.splitext(output)[1].lower() == ".txt":
        raise Failure("print writes a PDF; give -o a name that ends in .pdf")
    title, scope = title and checked_text(title), PRINT.adding(rules)
    publishing, remarks = Publishing(author=author), set()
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
                blurb = publishing.blurb_for_page(puzzle.blurb, puzzle.givens, puzzle.rules)
                remarks.update(remarks_on(puzzle.blurb, puzzle.givens, puzzle.rules))
                if where.picture != ".svg" and blurb.has_text and not is_in_font(blurb):
                    remarks.add(NOT_IN_FONT)
                contents.append(Printed(puzzle.givens, solution, _grade(puzzle), puzzle.rules, blurb))
    if where.picture in IMAGES and len(contents) > 1:
        raise Failure(f"a {where.picture} holds one grid; for {len(contents):,}, write a .pdf")
    with open_output(where, inputs) as out:
        if out.is_terminal:
            raise Failure("print writes a PDF; give -o a name that ends in .pdf")
        if where.picture in IMAGES:
            _write_image(out.file, where.picture, contents[0], title)
            pages = 1
        else:
            pages = write_booklet(out.file, *_titled(contents, title), int(per_page), paper, not no_answers)
    for remark in sorted(remarks):
        say(remark)
    for source in inputs:
        source.tell_skipped(quiet=quiet)
    if not quiet:
        say(f"{counted(len(contents), 'puzzle')} on {counted(pages, 'page')}")
    return 0


def _titled(contents: list["Printed"], title: str | None) -> tuple[list["Printed"], str]:
    """The puzzles, and the title of their pages. A lone puzzle's own title moves there, or gives way to `--title`."""
    from sudoku.writing.pictures.blurbs import credit, in_font

    usual = USUAL_TITLE
    if len(contents) == 1 and (blurb := contents[0].blurb).title:
        usual = in_font(credit(blurb._replace(author="")))
        contents = [contents[0]._replace(blurb=blurb._replace(title=""))]
    return contents, usual if title is None else title


def _write_image(file: BinaryIO, suffix: str, printed: "Printed", title: str | None) -> None:
    from sudoku.writing.pictures import write_figure
    from sudoku.writing.pictures.figures import grid_figure

    givens, _, grade, rules, blurb = printed
    if blurb.title or blurb.author:  # those stand above the grid
        blurb, caption = blurb._replace(title=blurb.title if title is None else title), grade
    else:
        caption = (USUAL_TITLE if title is None else title) + (f" ({grade})" if grade else "")
    write_figure(file, suffix, grid_figure(givens, givens, caption=caption, rules=rules), blurb)


def _judged(batch: Batch, jobs: int, max_guesses: int | None) -> Report:
    if not batch.variants:
        return validate(batch, jobs)
    prepare(*work_for(next(iter(batch.variants.values()))))
    return with_progress(lambda: validate(batch, jobs, max_guesses=max_guesses))


def _grade(puzzle: Puzzle) -> str:
    """A variant with more rules than the techniques can hold is printed without one."""
    prepare(*work_for(puzzle))
    try:
        return grade_of(puzzle)
    except TooManyRules:
        return ""
