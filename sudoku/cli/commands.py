"""The commands and their options."""

import re
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

import sudoku
from sudoku.cli import console
from sudoku.cli.console import EXIT_CODES, Failure, say
from sudoku.cli.inputs import Input
from sudoku.cli.output import open_output
from sudoku.cli.single import list_solutions, write_verdict
from sudoku.cli.stream import each_record, run_over, solve_all
from sudoku.grid import SYMMETRIES
from sudoku.judge import count_block, rate_block, solve_record, validate_block
from sudoku.kernel import run as kernel
from sudoku.reading import Block, Fault
from sudoku.result import Grade, Status
from sudoku.writing import Format

HELP = """Solve, check, explain and make Sudoku puzzles.

\b
Examples:
  sudoku solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  sudoku batch puzzles/hard.txt -o solutions.txt
  sudoku validate puzzles/mistakes.txt

\b
Exit codes:
  0  one solution    1  no solution, or a wrong answer
  3  several         2  bad input or usage
"""

DASHED_PUZZLE = re.compile(r"-(?!-?[A-Za-z]|-?$|\d{1,8}$)")


def leave(code: int, **_options: object) -> None:
    raise typer.Exit(code)


# Plain help and errors: Rich would be slower to start, and takes a user's `[text]` for markup.
app = typer.Typer(
    help=HELP,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    no_args_is_help=True,
    result_callback=leave,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Symmetry = StrEnum("Symmetry", list(SYMMETRIES))  # type: ignore[misc]
NO_SYMMETRY = Symmetry("none")
INPUT_HELP = "A puzzle's text or a file's path; - or nothing for standard input."
Source = Annotated[str | None, typer.Argument(metavar="INPUT", help=INPUT_HELP, show_default=False)]
FORMAT_HELP = "Default: grid for one puzzle on a terminal, or else line."
FormatOption = Annotated[Format | None, typer.Option("--format", "-f", help=FORMAT_HELP, case_sensitive=False)]
First = Annotated[bool, typer.Option("--first", help="Stop at the first solution: do not check that it is unique.")]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Threads. Default: the usable cores.")
]
OUTPUT_HELP = "Write to FILE, replacing it only if the run completes."
OutputOption = Annotated[str | None, typer.Option("--output", "-o", metavar="FILE", help=OUTPUT_HELP)]


def show_version(asked: bool) -> None:
    if asked:
        with open_output() as output:
            output.write(f"sudoku {sudoku.__version__}\n")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    kernel.before_compiling = console.announce_compiling


@app.command()
def solve(
    source: Source = None,
    format: FormatOption = None,
    first: First = False,
    every: Annotated[bool, typer.Option("--all", help="List every solution.")] = False,
    limit: Annotated[int | None, typer.Option(min=0, metavar="N", help="With --all, stop after N solutions.")] = None,
) -> int:
    """Solve one puzzle, or say what is wrong with it.

    \b
    Examples:
      sudoku solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
      sudoku solve puzzles/boxed.txt --format json
    """
    if every and first:
        raise Failure("--all and --first contradict each other")
    if limit is not None and not every:
        raise Failure("--limit goes with --all")
    where = Input(source)
    record = where.only_record("use `sudoku batch` to solve them all")
    result = solve_record(record, first)
    with open_output() as output:
        writer = output.writer("solve", format, single=not (every and result.status is Status.MULTIPLE))
        if every and result.status is Status.MULTIPLE:
            list_solutions(where, record, limit, writer, output)
        else:
            write_verdict(where, record, result, writer, output)
    return EXIT_CODES.get(result.status, 0)


@app.command()
def batch(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE", help="Files of puzzles; - or nothing for standard input.", show_default=False),
    ] = None,
    format: Annotated[
        Format, typer.Option("--format", "-f", case_sensitive=False, help="How to write results.")
    ] = Format.LINE,
    output: OutputOption = None,
    jobs: Jobs = None,
    first: First = False,
) -> int:
    """Solve every puzzle in some files, in order.

    \b
    Examples:
      sudoku batch puzzles/hard.txt
      sudoku batch puzzles/easy.txt puzzles/expert.txt --format csv -o solutions.csv
    """
    inputs = [Input(file, text_allowed=False) for file in files or ["-"]]
    return run_over(inputs, "solve", partial(solve_all, first), format, output, jobs)


@app.command()
def validate(
    source: Source = None,
    answer: Annotated[
        str | None, typer.Option(metavar="GRID", help="A partial or full attempt to check: its text or a file's path.")
    ] = None,
    format: FormatOption = None,
    output: OutputOption = None,
    jobs: Jobs = None,
) -> int:
    """Judge grids or an attempt, giving no solution away.

    \b
    Examples:
      sudoku validate puzzles/mistakes.txt
      sudoku validate puzzles/boxed.txt --answer puzzles/attempt.txt

    Where the records of a data set carry solutions, those are checked too.
    """
    if answer is None:
        return run_over([Input(source)], "validate", each_record(validate_block), format, output, jobs)
    where, attempt_at = Input(source), Input(answer)
    if where.is_stdin and attempt_at.is_stdin:
        raise Failure("the puzzle and --answer cannot both come from standard input")
    record = where.only_record("--answer goes with one")
    attempt = attempt_at.only_record("--answer takes one grid")
    if isinstance(attempt.puzzle, Fault):
        raise Failure(f"--answer: {attempt_at.place(attempt.line)}{attempt.puzzle}")
    block = Block(where.file)
    block.add(record := record._replace(answer=attempt.answer or attempt.puzzle))
    result = next(validate_block(block))
    with open_output(output, [where, attempt_at]) as out:
        write_verdict(where, record, result, out.writer("validate", format, single=True), out)
    return EXIT_CODES.get(result.status, 0)


@app.command()
def count(
    source: Source = None,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Stop at N solutions; 0 for no limit.")] = 1_000_000,
    format: FormatOption = None,
    output: OutputOption = None,
    jobs: Jobs = None,
) -> int:
    """Count solutions. N+ means that there are more than the limit.

    \b
    Examples:
      sudoku count puzzles/mistakes.txt --limit 100
    """
    code = run_over([Input(source)], "count", each_record(partial(count_block, limit=limit)), format, output, jobs)
    return 2 if code == 2 else 0


@app.command()
def explain(
    source: Source = None,
    steps: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop after N placed digits; 1 is a hint.")
    ] = None,
    format: FormatOption = None,
) -> int:
    """Show the steps a person would take.

    \b
    Examples:
      sudoku explain puzzles/boxed.txt --steps 1
      sudoku explain puzzles/boxed.txt --format json
    """
    from sudoku.logic import explain_cells
    from sudoku.writing.steps import render_steps

    where = Input(source)
    record = where.only_record("explain takes one")
    result = solve_record(record, keep=1)
    with open_output() as output:
        cells = record.puzzle
        if isinstance(cells, bytes) and 0 in cells and result.status is Status.UNIQUE and result.solution_cells:
            found = list(explain_cells(cells, result.solution_cells, steps))
            output.write("".join(render_steps(cells, found, output.format(format, True), output.colour, steps == 1)))
        else:
            write_verdict(where, record, result, output.writer("validate", format, single=True), output)
    return EXIT_CODES.get(result.status, 0)


@app.command()
def rate(source: Source = None, format: FormatOption = None, output: OutputOption = None, jobs: Jobs = None) -> int:
    """Grade puzzles by the hardest technique that they need.

    \b
    Examples:
      sudoku rate puzzles/hard.txt

    \b
    easy    naked and hidden singles
    medium  pointing, box/line reduction, naked and hidden pairs
    hard    triples, quads, X-wing, swordfish, jellyfish, XY-wing, XYZ-wing
    expert  more than these
    """
    return run_over([Input(source)], "rate", each_record(rate_block), format, output, jobs)


@app.command()
def generate(
    number: Annotated[int, typer.Option("--number", "-n", min=0, metavar="N", help="How many to make.")] = 1,
    grade: Annotated[Grade | None, typer.Option(case_sensitive=False, help="Default: any.")] = None,
    symmetry: Annotated[Symmetry, typer.Option(case_sensitive=False, help="Of the givens' pattern.")] = NO_SYMMETRY,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same puzzles.")] = None,
    format: FormatOption = None,
    output: OutputOption = None,
    jobs: Jobs = None,
) -> int:
    """Make proper puzzles with no given to spare.

    \b
    Examples:
      sudoku generate
      sudoku generate -n 10 --grade hard --symmetry rotate180 --seed 1
    """
    from sudoku.cli.made import write_made
    from sudoku.generator import generate_cells

    with open_output(output) as out:
        puzzles = generate_cells(number, grade, symmetry, seed, jobs or kernel.usable_cores())
        write_made(puzzles, number, out.writer("generate", format, single=number == 1), out)
    return 0


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit code."""
    if "--" not in arguments:
        # A leading space keeps a puzzle that starts with the blank `-` from being taken for an option.
        arguments = [f" {word}" if DASHED_PUZZLE.match(word) else word for word in arguments]
    try:
        app(arguments, prog_name="sudoku")
    except SystemExit as end:
        return int(end.code or 0)
    except (Failure, OSError) as failure:
        say(f"sudoku: {getattr(failure, 'strerror', None) or failure}")
    except Exception as error:  # Python's own exit code, 1, would mean "no solution"
        say(f"sudoku: internal error: {error!r}")
    return 2
