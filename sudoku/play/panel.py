"""The text beside the board, and the line of keys below it."""

from rich.text import Text

from sudoku.grid import CELL_NAMES
from sudoku.masks import digits_of
from sudoku.play import looks
from sudoku.play.board import ShownStep, View, key_to
from sudoku.play.clock import as_time
from sudoku.play.game import is_solved
from sudoku.play.sitting import Sitting
from sudoku.words import counted, printable

HELP = """Arrows, click   move
1 to 9          enter a digit
0, Backspace    clear the digit, or else the marks
m               switch between digits and pencil marks
a               fill in the candidates
f, then 1 to 9  light up a digit; f, 0 puts it out
h               a nudge; again, the step; again, apply
Tab, Shift-Tab  in a step, go by case and by link
PgUp, PgDn      scroll a long step
c               check the entries and candidates
u, r            undo, redo
e               edit the givens
n, g            a new game, the saved games
p, q            pause, quit

Marks typed into a cell that has none are notes: ¹²³.
They are never a mistake, and hints do not use them.
Paste a puzzle to play it."""
EDITING = "Type in the givens, or paste a puzzle. Space moves on to the next cell. Press Enter when they are all there."
DOUBTS = "The cells with a ? were hard to read in the picture. Check them, and type over any that is wrong."

PLAYING_KEYS = "h hint  c check  m marks  a candidates  f light  u undo  n new  ? help  q quit"
STEP_KEYS = "h apply it  Esc drop it"
CHAIN_KEYS = f"Tab next  Shift-Tab back  {STEP_KEYS}"
MENU_KEYS = "Up, Down choose  Enter open  Esc back  q quit"
RESTING_KEYS = "Any key goes back to the game  q quit"
MORE_TO_READ = "PgDn more text  "
TOO_SMALL = "The window is too small for the board."


def keys_for(sitting: Sitting) -> str:
    if len(sitting.scenes) > 1:
        return CHAIN_KEYS
    return STEP_KEYS if sitting.scenes else PLAYING_KEYS


def draw_help(sitting: Sitting) -> Text:
    return Text(f"{HELP}\n\nEvery move is saved in\n{printable(str(sitting.file.path))}")


def draw_panel(sitting: Sitting, view: View) -> Text:
    warnings = [Text(sitting.trouble, looks.FAULT), Text(sitting.notice, "bold")]
    if view.step:
        paragraphs = [*warnings, *_step(view.step)]
    elif is_solved(view.state):
        paragraphs = [_ending(sitting), *warnings, Text("Press n for a new game.")]
    else:
        advice = [Text(text) for text in _advice(sitting)]
        paragraphs = [_status(sitting, view), *warnings, *advice]
    return Text("\n\n").join(paragraph for paragraph in paragraphs if paragraph)


def _step(step: ShownStep) -> list[Text]:
    """The conclusion comes first, so that it is on the screen however long the rest is."""
    told = Text("\n".join(step.scene.lines))
    told.highlight_regex(r"^[^.]*?(?=\.|, because)|(?<=\n)Case \d+:|(?<=\n)Set \w:", "bold")
    heading = key_to(step)
    if step.scene.place:
        heading += Text(f"\n{step.scene.place}", "italic")
    return [heading, told]


def _ending(sitting: Sitting) -> Text:
    hints = counted(sitting.hints, "hint") if sitting.hints else "no hints"
    puzzle = f"This {sitting.grade} puzzle" if sitting.grade else "It"
    return Text.assemble(("Solved!", "bold green"), f"\n{puzzle} took {as_time(sitting.clock.seconds)}, with {hints}.")


def _advice(sitting: Sitting) -> list[str]:
    texts = [sitting.advice.text]
    if sitting.is_choosing_digit:
        texts.insert(0, "Press a digit to light it up, or 0 for none.")
    if sitting.advice.move:
        texts.append("Press h again to see the step.")
    elif sitting.is_editing:
        texts.append(EDITING)
    if sitting.doubts:
        texts.append(DOUBTS)
    return texts


def _status(sitting: Sitting, view: View) -> Text:
    if sitting.is_editing:
        return Text(f"Editing the givens\n{81 - view.state.givens.count(0)} so far", "bold")
    grade = f"{sitting.grade.capitalize()}  " if sitting.grade else ""
    mode = "Pencil marks" if sitting.is_marking else "Digits"
    lines = [
        Text(f"{grade}{as_time(sitting.clock.seconds)}"),
        Text(f"{mode}, {view.state.cells.count(0)} open", "bold"),
        *_tally(view),
        _under_cursor(sitting.cursor, view),
    ]
    return Text("\n").join(lines)


def _tally(view: View) -> list[Text]:
    """How many of each digit are still to be placed."""
    digits, counts = Text("    "), Text("left")
    for digit in range(1, 10):
        left = 9 - view.state.cells.count(digit)
        digits.append(" ")
        digits.append(str(digit), "bold reverse" if digit == view.lit_digit else "bold")
        counts.append(f" {left}" if left > 0 else f" {looks.EMPTY_PLACE}")
    return [digits, counts]


def _under_cursor(cell: int, view: View) -> Text:
    """All the marks of the cursor's cell, which a small board may have no room for."""
    text = Text(CELL_NAMES[cell])
    for name, mask in (("can be", view.candidates[cell]), ("notes", view.notes[cell])):
        if mask:
            text.append(f" {name} {''.join(map(str, digits_of(mask)))}")
    return text
