from typing import Annotated

import typer

from sudoku.cli.console import Failure, prepare, say
from sudoku.cli.inputs import Input, check_apart
from sudoku.cli.options import FormatOption, OutputOption, Paper, PaperOption, Source
from sudoku.cli.output import destination, open_output
from sudoku.cli.run import write_verdict
from sudoku.cli.tally import exit_code
from sudoku.questions.explain import Explanation
from sudoku.techniques import NAMES, technique_named
from sudoku.writing.steps import write_nudge, write_steps

STEPS_HELP = "Stop after N placed digits; 1 is a hint."
ANSWER_HELP = "Go on from your own entries or pencil marks: their text or a file's path."
TECHNIQUE_HELP = "List every instance of one technique in the position, and apply none."


def command(
    source: Source = None,
    steps: Annotated[int | None, typer.Option(min=0, metavar="N", help=STEPS_HELP)] = None,
    nudge: Annotated[bool, typer.Option("--nudge", help="Say only what to try and where.")] = False,
    answer: Annotated[str | None, typer.Option(metavar="GRID", help=ANSWER_HELP)] = None,
    marks: Annotated[bool, typer.Option("--marks", help="End with the position as a grid of candidates.")] = False,
    technique: Annotated[str | None, typer.Option(metavar="NAME", help=TECHNIQUE_HELP)] = None,
    format: FormatOption = None,
    output: OutputOption = None,
    paper: PaperOption = Paper.A4,
) -> int:
    """Show the steps a person would take.

    \b
    Examples:
      sudoku explain puzzles/boxed.txt --nudge
      sudoku explain puzzles/boxed.txt --steps 1
      sudoku explain puzzles/marks.txt --technique X-wing
      sudoku explain puzzles/marks.txt -o steps.pdf
    """
    if [steps is not None, nudge, technique is not None].count(True) > 1:
        raise Failure("give only one of --steps, --nudge and --technique")
    where = destination(output, format, [".pdf"])
    sought = None if technique is None else technique_named(technique)
    inputs = [Input(source)] if answer is None else [Input(source), Input(answer)]
    explanation = _explanation(*inputs)
    if where.picture and nudge:
        raise Failure("a PDF of steps does not go with --nudge")
    if not explanation.is_possible or (0 not in explanation.board.cells and (nudge or not marks)):
        with open_output(destination(None, None) if where.picture else where, inputs) as out:
            write_verdict(explanation.verdict, inputs[0], out)
        return exit_code(explanation.verdict)

    with open_output(where, inputs) as out:
        if steps != 0:
            prepare("logic")
        if sought is None:
            explanation.take_steps(1 if nudge else steps)
        else:
            explanation.find(sought)
            if not explanation.moves:
                say(f"this position has no {NAMES[sought]}")
        out.start(single=True)
        if where.picture:
            from sudoku.writing.pdf.steps import write_pictures

            write_pictures(out.file, explanation, paper, with_marks=marks, joins_singles=sought is None)
        elif nudge:
            write_nudge(explanation, out.format, out.writer, with_marks=marks)
        else:
            write_steps(explanation, out.format, out.writer, is_hint=steps == 1 or sought is not None, with_marks=marks)
    return 0


def _explanation(source: Input, attempt: Input | None = None) -> Explanation:
    if attempt:
        check_apart(attempt, [source])
    batch = source.only_record("explain takes one")
    batch.drop_answers()
    if attempt:
        own = attempt.only_record("--answer takes one grid")
        if own.faults:
            raise Failure(f"--answer: {attempt.place(own)}{own.faults[0]}")
        batch.take_answers(0, own)
    if not batch.faults:
        prepare("search")
    return Explanation(batch)
