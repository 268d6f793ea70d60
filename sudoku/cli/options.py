"""The options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

import typer

from sudoku.reading import InputFormat, Options
from sudoku.threads import usable_cores
from sudoku.writing import Format
from sudoku.writing.publishing import Publishing

INPUT_HELP = "Text, a file or a picture. Default: -, standard input."
Source = Annotated[str | None, typer.Argument(metavar="INPUT", help=INPUT_HELP, show_default=False)]
Sources = Annotated[list[str] | None, typer.Argument(metavar="INPUT", help=INPUT_HELP, show_default=False)]
FILE_HELP = "A file's path; - or nothing for standard input."
Files = Annotated[list[str] | None, typer.Argument(metavar="FILE", help=FILE_HELP, show_default=False)]
FORMAT_HELP = "Default: by -o's suffix; grid for one puzzle on a terminal; else line."
FormatOption = Annotated[Format | None, typer.Option("--format", "-f", help=FORMAT_HELP, case_sensitive=False)]
First = Annotated[bool, typer.Option("--first", help="Stop at one solution, without checking for another.")]
JOBS_HELP = "Threads. Default: the usable cores."
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help=JOBS_HELP)]
OUTPUT_HELP = "Write to FILE, replacing it only if the run completes."
OutputOption = Annotated[str | None, typer.Option("--output", "-o", metavar="FILE", help=OUTPUT_HELP)]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress and no summary.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same puzzles.")]
INPUT_FORMAT_HELP = "Default: told from the content. With lines, every line is a record."
InputFormatOption = Annotated[InputFormat | None, typer.Option(case_sensitive=False, help=INPUT_FORMAT_HELP)]
PuzzleColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The column or key that holds the puzzles.")]
AnswerColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The column or key that holds their answers.")]
PICK_HELP = "Take the Nth puzzle of a file or a picture."
Pick = Annotated[int | None, typer.Option(min=1, metavar="N", help=PICK_HELP)]
RULES_HELP = "For every puzzle: diagonal,anti-knight, or classic."
Rules = Annotated[list[str] | None, typer.Option("--rules", metavar="NAMES", help=RULES_HELP)]
GUESSES_HELP = "Give up after N guesses; 0 for no limit. Without it, a search stops after about a minute of work."
MaxGuesses = Annotated[int | None, typer.Option(min=0, metavar="N", help=GUESSES_HELP)]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="The title in a link. Default: the input's own.")]
Author = Annotated[str | None, typer.Option(metavar="TEXT", help="The author in a link. Default: the input's own.")]
SOLUTION_HELP = "Put the solution in a link, for SudokuPad's check."
WithSolution = Annotated[bool, typer.Option("--with-solution", help=SOLUTION_HELP)]


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"
    LEGAL = "legal"
    A5 = "a5"
    SIX_BY_NINE = "6x9"


PAPER_HELP = "The size of a PDF's pages. a5 and 6x9 have an inner margin for binding."
PaperOption = Annotated[Paper, typer.Option(case_sensitive=False, help=PAPER_HELP)]


class SharedOptions(NamedTuple):
    """The options of every command that reads many puzzles."""

    sources: Sources = None
    format: FormatOption = None
    output: OutputOption = None
    keep: Annotated[bool, typer.Option("--keep", help="Carry the input's own columns into a table or JSON.")] = False
    rules: Rules = None
    input_format: InputFormatOption = None
    puzzle_column: PuzzleColumn = None
    answer_column: AnswerColumn = None
    jobs: Jobs = None
    quiet: Quiet = False
    title: Title = None
    author: Author = None
    with_solution: WithSolution = False

    @property
    def publishing(self) -> Publishing:
        return Publishing(self.title, self.author, self.with_solution)

    @property
    def threads(self) -> int:
        return self.jobs or usable_cores()

    def reading(self, *, answers: bool = False) -> Options:
        return Options(self.input_format, self.puzzle_column, self.answer_column, answers, self.keep)


def reads_many(command: Callable[..., int]) -> Callable[..., int]:
    """Show Typer the fields of `SharedOptions` in place of a command's first parameter, but for any that it has too."""

    @functools.wraps(command)
    def with_options(**values: Any) -> int:
        options = SharedOptions(*(values[name] for name in SharedOptions._fields))
        return command(options, **{parameter.name: values[parameter.name] for parameter in own})

    _, *own = inspect.signature(command).parameters.values()
    sources, *shared = inspect.signature(SharedOptions).parameters.values()
    parameters = list({parameter.name: parameter for parameter in (sources, *own, *shared)}.values())
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options
