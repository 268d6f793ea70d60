"""The pages that take the board's place: the keys, and a puzzle's rules with its link."""

from pathlib import Path

from rich.style import Style
from rich.text import Text

from sudoku.grid import PuzzleError
from sudoku.play.cell_rules import in_words
from sudoku.play.signs import signs_of
from sudoku.puzzle import Puzzle
from sudoku.variants.rule import LONGEST_WORDS
from sudoku.words import printable, shortened

HELP = """Arrows, click       move
Shift-arrows, drag  select several cells
1 to 9              enter a digit, or mark a selection
0, Backspace        clear the digit, or else the marks
m, j                switch to pencil marks, to notes, and back
a                   fill in the candidates; ≠48 is all but 4 and 8
f, then 1 to 9      light up a digit; f, 0 puts it out
f, then b           light up the cells with two candidates
o, then 1 to 9      colour the cells, or with marks the lit digit
h                   a nudge; again, the step; again, apply
Tab, Shift-Tab      in a step, go by case, by link or by sum
PgUp, PgDn          scroll a long text
c, y                check your work, confirm a picture's ? cells
u, r                undo, redo
e, l                edit the givens, show the rules and a link
n, g                a new game, the saved games
p, q                pause, quit

Marks typed into a cell that has none are notes: ¹²³. They are never
a mistake, and hints do not use them. Paste a puzzle to play it."""
CLASSIC_RULES = "Each row, column and box holds 1 to 9."
ROWS_AND_COLUMNS = "Each row and column holds 1 to 9."


def draw_help(path: Path) -> Text:
    return Text(f"{HELP}\nEvery move is saved in\n{printable(str(path))}")


def link_for(state: Puzzle) -> str:
    """To the puzzle as it was set. Raises PuzzleError if no link can hold its rules."""
    from sudoku.variants.formats.sudokupad import sudokupad_link  # here, since it is seldom asked for

    return sudokupad_link(state.givens, state.rules, state.blurb)


def draw_rules(state: Puzzle) -> Text:
    blurb, lines = state.blurb, []
    if heading := " by ".join(filter(None, (blurb.title, blurb.author))):
        lines.append(Text(printable(shortened(heading, LONGEST_WORDS)), "bold"))
    lines.append(Text(CLASSIC_RULES if state.geometry.has_square_boxes else ROWS_AND_COLUMNS))
    lines += map(Text, in_words(state.rules, signs_of(state.rules).unshown))
    if blurb.words:
        words = printable(shortened(" ".join(blurb.words.split()), LONGEST_WORDS))
        lines.append(Text(f"\nIts setter's words, which hints and checks do not use: {words}"))
    try:
        link = link_for(state)
    except PuzzleError as error:
        return Text("\n").join([*lines, Text(f"\nThere is no link: {error}. `sudoku print` draws it.")])
    return Text("\n").join([*lines, Text("\nTo play it in a browser:"), Text(link, Style(link=link))])
