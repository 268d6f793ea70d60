from sudoku.cli.options import Many, reads_many
from sudoku.cli.run import Run
from sudoku.questions.rate import rate


@reads_many
def command(many: Many) -> int:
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
    return Run(many).answer(rate)
