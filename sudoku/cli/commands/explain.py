from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import Failure, prepare, say
from sudoku.cli.inputs import Input, check_apart
from sudoku.cli.options import MaxGuesses, Paper, PaperOption, Pick, SharedOptions, reads_many
from sudoku.cli.output import PICTURES, Destination, Output, destination, open_output
from sudoku.cli.run import Task, run, write_verdict
from sudoku.cli.tally import exit_code
from sudoku.engine import Work
from sudoku.engine.reasoning.position import Position
from sudoku.questions.explain import Explanation, Extent, why_not_held
from sudoku.questions.reasoning import work_for
from sudoku.questions.scope import EXPLAIN
from sudoku.questions.step_rows import Telling
from sudoku.techniques import Shape, Technique
from sudoku.writing import Format
from sudoku.writing.steps import Nudge, Steps, Wording

STEPS_HELP = "Stop after N placed digits; 1 is a hint."
MOVES_HELP = "Stop after N steps of any kind."
ANSWER_HELP = "Go on from your own entries or pencil marks: their text or a file's path."
TECHNIQUE_HELP = "List every instance of one technique in the position, and apply none."
NOTATION_HELP = "Sentences, or the one-line Eureka form that forums use."
FEWEST_FOR_HELPERS = 64  # puzzles, which take as long as starting another process
LONG_HINT = 3  # steps


class Notation(StrEnum):
    WORDS = "words"
    EUREKA = "eureka"


@reads_many
def command(
    options: SharedOptions,
    steps: Annotated[int | None, typer.Option(min=0, metavar="N", help=STEPS_HELP)] = None,
    moves: Annotated[int | None, typer.Option(min=0, metavar="N", help=MOVES_HELP)] = None,
    nudge: Annotated[bool, typer.Option("--nudge", help="Say only what to try and where.")] = False,
    answer: Annotated[str | None, typer.Option(metavar="GRID", help=ANSWER_HELP)] = None,
    marks: Annotated[bool, typer.Option("--marks", help="End with the position as a grid of candidates.")] = False,
    technique: Annotated[str | None, typer.Option(metavar="NAME", help=TECHNIQUE_HELP)] = None,
    notation: Annotated[Notation, typer.Option(case_sensitive=False, help=NOTATION_HELP)] = Notation.WORDS,
    paper: PaperOption = Paper.A4,
    pick: Pick = None,
    max_guesses: MaxGuesses = None,
) -> int:
    """Show the steps a person would take.

    \b
    Examples:
      sudoku explain puzzles/boxed.txt --nudge
      sudoku explain puzzles/marks.txt --moves 1
      sudoku explain puzzles/killer.txt --steps 1
      sudoku explain puzzles/marks.txt --technique X-wing
      sudoku explain puzzles/marks.txt -o steps.pdf
      sudoku explain puzzles/hard.txt -o steps.csv
    """
    _check_options(steps, moves, nudge, technique)
    extent = Extent.asked(1 if nudge else steps, moves, technique or None)
    is_listing = extent.technique is not None
    where = destination(options.output, options.format, () if nudge else PICTURES).published(options.publishing)
    scope = EXPLAIN.adding(options.rules)
    inputs = [Input(source, scope, quiet=options.quiet) for source in options.sources or ["-"]]
    attempt = None if answer is None else Input(answer, None)
    if attempt:
        check_apart(attempt, inputs)
    takes_one = len(inputs) == 1 and not options.keep
    if pick is not None and not takes_one:
        raise Failure("--pick takes one puzzle from one INPUT, without --keep")
    prepare()  # nothing yet, but a long file has the scanner compiled, and a terminal is to be told of that
    batch = inputs[0].sole_record(options.reading()._replace(pick=pick)) if takes_one else None
    wording = Wording(notation is Notation.EUREKA, marks, is_hint=1 in (steps, moves) or is_listing)
    if batch is None:
        if nudge or attempt or marks or where.picture:
            raise Failure(
                "--nudge, --answer, --marks and pictures are for one puzzle, without --keep; choose one with --pick N"
            )
        return _explain_many(options, inputs, extent, where, wording, max_guesses)

    inputs[0].tell_skipped(quiet=True)
    explanation = _explanation(batch, attempt, max_guesses)
    sources = [*inputs, attempt] if attempt else inputs
    links_the_puzzle = where.format is Format.LINK and not nudge and _opens_in_sudokupad(batch, where)
    if not explanation.is_possible or links_the_puzzle or (0 not in explanation.start.cells and (nudge or not marks)):
        with open_output(Destination() if where.picture else where, sources) as out:
            write_verdict(explanation.verdict, inputs[0], out)
        return exit_code(explanation.verdict)
    with open_output(where, sources) as out:
        explanation.work_out(extent)
        if not explanation.is_possible:
            verdict = explanation.verdict.result(0)
            raise Failure(f"{verdict.status}: {verdict.message}")
        if extent.technique and not explanation.moves:
            say(_none_found(extent.technique, extent.type, explanation.start))
        out.start(single=True)
        if where.picture:
            from sudoku.writing.pictures.steps import write_pictures

            puzzle = batch.puzzle(0)
            blurb = where.publishing.blurb_for_page(puzzle.blurb, puzzle.givens, puzzle.rules)
            write_pictures(out.file, where.picture, explanation, paper, blurb, with_marks=marks, is_listing=is_listing)
        elif nudge:
            out.writer.tell(Nudge(explanation, with_marks=marks))
        else:
            out.writer.tell(Steps(explanation, wording))
    _advise(out, explanation, steps)
    return 0


def _opens_in_sudokupad(batch: Batch, where: Destination) -> bool:
    """Such a link may be published as the setter's puzzle, so the digits that the steps place must not be in it."""
    has_title = any(blurb.has_text for blurb in batch.blurbs.values())
    return bool(batch.variants) or has_title or any(where.publishing)


def _check_options(steps: int | None, moves: int | None, nudge: bool, technique: str | None) -> None:
    given = [steps is not None, nudge, technique is not None]
    if given.count(True) > 1 or (nudge and moves is not None):
        raise Failure("give only one of --steps, --nudge and --technique, and no --moves with --nudge")


def _none_found(technique: Technique, wanted_type: int | None, start: Position) -> str:
    if reason := why_not_held(technique, start):
        return reason
    name = f"{technique.name} (type {wanted_type})" if wanted_type else technique.name
    has_usable_entries = start.cells != start.givens and start.givens_decide
    if technique.shape is Shape.AVOIDABLE_RECTANGLE and not has_usable_entries:
        return "an avoidable rectangle lies among your own entries; give the printed puzzle, with those as --answer"
    if technique.shape in (Shape.CYCLE, Shape.FORCING_CHAIN, Shape.NET):
        return f"no {name} of the forms that Sudoku Explainer looks for was found in this position"
    return f"no {name} that places or removes anything was found in this position"


def _advise(out: Output, explanation: Explanation, steps: int | None) -> None:
    if out.is_terminal and steps == 1 and len(explanation.moves) > LONG_HINT:
        say(f"This hint takes {len(explanation.moves)} steps. For one at a time, use --moves 1 or `sudoku play`.")


def _explanation(batch: Batch, attempt: Input | None, max_guesses: int | None) -> Explanation:
    batch.drop_answers()
    if attempt:
        own = attempt.only_record("--answer takes one grid")
        if own.faults:
            raise Failure(f"--answer: {attempt.place(own)}{own.faults[0]}")
        batch.take_answers(0, own)
    if not batch.faults:
        prepare(*work_for(batch.puzzle(0)))
    return Explanation(batch, max_guesses)


def _explain_many(
    options: SharedOptions,
    inputs: list[Input],
    extent: Extent,
    where: Destination,
    wording: Wording,
    max_guesses: int | None,
) -> int:
    from sudoku.cli.helpers import in_helper
    from sudoku.questions.traces import Traces, explain_many

    if where.format in (Format.LINE, Format.GRID, Format.LINK) or not (where.format or options.keep):
        telling = Telling.NOTATION if wording.is_eureka else Telling.SENTENCES
    else:
        telling = Telling.JSON if where.format is Format.JSON else Telling.TABLE

    def question(batch: Batch, jobs: int) -> Iterator[Traces]:
        is_shared = jobs > 1 and len(batch) >= FEWEST_FOR_HELPERS
        return explain_many(
            batch, jobs, extent, telling, lambda some: in_helper(some.rows) if is_shared else some.rows(), max_guesses
        )

    work = (Work.SOLVING, Work.TECHNIQUES)
    reading = options.reading()  # with no answers, which it would go on from
    scope = EXPLAIN.adding(options.rules)
    task = Task(
        question, scope, work, reading, inputs=inputs, may_draw=False, one_at_a_time=True, variant_work=work_for
    )
    return run(options, task)
