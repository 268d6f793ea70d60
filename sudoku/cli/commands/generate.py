import json
import os
import time
from enum import StrEnum
from typing import Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import STDIN, Failure, prepare, say, status_line
from sudoku.cli.inputs import LOOKS_LIKE_PATH, Input
from sudoku.cli.options import Author, FormatOption, Jobs, OutputOption, Quiet, Seed, Title, WithSolution
from sudoku.cli.output import IMAGES, destination, open_output
from sudoku.engine import Work
from sudoku.engine.making.request import checked_request
from sudoku.grid import SYMMETRIES
from sudoku.questions.generate import NewPuzzles, new_puzzles, new_variants, pattern_in
from sudoku.result import Grade
from sudoku.threads import usable_cores
from sudoku.writing.publishing import Publishing

Symmetry = StrEnum("Symmetry", list(SYMMETRIES))  # type: ignore[misc]
NO_SYMMETRY = Symmetry("none")
GRADE_HELP = "Default: any. Repeat it for N of each, in that order."
CLUES_HELP = "The number of givens, or a range. Default: none to spare."
TECHNIQUE_HELP = "One that the explanation must need."
RULES_HELP = "Make variants: diagonal, windoku, anti-knight, jigsaw or killer. Join several with commas."
PATTERN_HELP = "Where the clues stand, as text or a file: 81 cells, with x or a digit for a clue and . for a blank."
LONGEST_PATTERN = 1 << 16  # bytes of a file


def command(
    number: Annotated[
        int, typer.Option("--number", "-n", min=0, metavar="N", help="How many to make, of each grade.")
    ] = 1,
    grade: Annotated[list[Grade] | None, typer.Option(case_sensitive=False, help=GRADE_HELP)] = None,
    clues: Annotated[str | None, typer.Option(metavar="N|A-B", help=CLUES_HELP)] = None,
    score: Annotated[str | None, typer.Option(metavar="A-B", help="A range on the scale of `rate`.")] = None,
    technique: Annotated[str | None, typer.Option(metavar="NAME", help=TECHNIQUE_HELP)] = None,
    symmetry: Annotated[Symmetry, typer.Option(case_sensitive=False, help="Of the givens' pattern.")] = NO_SYMMETRY,
    pattern: Annotated[str | None, typer.Option(metavar="MASK", help=PATTERN_HELP)] = None,
    minimal: Annotated[bool, typer.Option("--minimal", help="With --pattern: no clue may be spare.")] = False,
    rules: Annotated[list[str] | None, typer.Option(metavar="NAMES", help=RULES_HELP)] = None,
    seed: Seed = None,
    format: FormatOption = None,
    output: OutputOption = None,
    jobs: Jobs = None,
    quiet: Quiet = False,
    title: Title = None,
    author: Author = None,
    with_solution: WithSolution = False,
) -> int:
    """Make proper puzzles to order.

    \b
    Examples:
      sudoku generate
      sudoku generate -n 10 --grade hard --symmetry rotate180 --seed 1
      sudoku generate -n 3 --clues 28-32 --technique X-wing
      sudoku generate --rules killer,diagonal --grade hard
    """
    from sudoku.engine.making.generate import PuzzleGenerator, TooRare  # here, so that help starts without NumPy

    grades: list[Grade | None] = [*grade] if grade else [None]
    cells = None if pattern is None else pattern_in(_text_of(pattern))
    requests = [checked_request(one, symmetry, clues, score, technique, cells, rules, minimal) for one in grades]
    wanted = number * len(requests)
    if wanted > 1 and not format and (output or "").lower().endswith(tuple(IMAGES)):
        raise Failure("a picture holds one puzzle; for several, pipe them to `sudoku print -o FILE.pdf`")
    inputs = [Input(pattern, None, files_only=True)] if pattern else []  # so that the output cannot replace its file
    where = destination(output, format, IMAGES if wanted == 1 else ())
    with open_output(where.published(Publishing(title, author, with_solution)), inputs) as out:
        out.start(single=wanted == 1)
        is_rated = out.format != "line" or out.picture or grade or score or technique
        if requests[0].rules:
            prepare(*_work_for_variants(requests[0].rules, grade or []))
        else:
            prepare(Work.SOLVING, Work.FILLING, Work.CANONICAL_FORMS, *([Work.TECHNIQUES] if is_rated else []))
        generator, started = PuzzleGenerator(seed, jobs or usable_cores()), time.perf_counter()
        try:
            if not number:  # a table still gets its header
                out.write_report(new_variants(requests[0], [], 1) if requests[0].rules else NewPuzzles(Batch()))
            for report in new_puzzles(generator, requests, number):
                if len(report):
                    out.write_report(report)
                if not quiet and time.perf_counter() - started > 0.5:
                    status_line.show(f"{generator.made:,} of {wanted:,} made, in {generator.tries:,} tries")
        except TooRare as error:
            if not generator.made:
                raise  # so that an earlier file is not replaced by nothing
            say(f"sudoku: {error}")
            return 2
    status_line.erase()
    return 0


def _work_for_variants(rules: tuple[str, ...], grades: list[Grade]) -> list[Work]:
    is_killer = "killer" in rules
    if is_killer and not grades:
        return [Work.MAKING_VARIANTS]
    is_searched = Grade.EXPERT in grades or (is_killer and Grade.HARD in grades)
    has_clues = is_killer or "jigsaw" in rules
    return [Work.MAKING_VARIANTS, Work.TECHNIQUES, *[Work.CLUES] * has_clues, *[Work.VARIANTS] * is_searched]


def _text_of(pattern: str) -> str:
    """What the file of this name holds, or standard input for `-`, or else the argument itself."""
    is_stdin = pattern == "-"
    if not (is_stdin or os.path.lexists(pattern) or LOOKS_LIKE_PATH.search(pattern)):
        return pattern
    try:
        with open(STDIN if is_stdin else pattern, "rb", closefd=not is_stdin) as file:
            content = file.read(LONGEST_PATTERN)
    except OSError as error:
        raise Failure(f"{pattern}: {error.strerror}") from None
    return content.decode(json.detect_encoding(content), "replace")
