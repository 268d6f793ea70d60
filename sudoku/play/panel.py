"""The text beside the board, and the line of keys below it."""

from collections.abc import Sequence

from rich.text import Text

from sudoku.explaining.names import capitalised, cells
from sudoku.grid import CELL_NAMES
from sudoku.masks import digits_of
from sudoku.play import looks
from sudoku.play.allowed import conflicts
from sudoku.play.board import ShownStep, View, key_to
from sudoku.play.clock import as_time
from sudoku.play.game import is_solved
from sudoku.play.pen import COLOUR_KEY, LIGHT_KEY, Mode
from sudoku.play.signs import signs_of
from sudoku.play.sitting import Sitting
from sudoku.variants.judge import summary
from sudoku.variants.rule import DRAWINGS
from sudoku.words import counted

TALLY_WIDTH = 22  # columns, with a space between its digits
EDITING = "Type in the givens, or paste a puzzle. Space moves on to the next cell. Press Enter when they are all there."
DOUBTS = "The picture was hard to read in {} (?). Type over what is wrong, with 0 for a blank. Press y if all is right."

PLAYING_KEYS = "h hint  c check  m marks  a candidates  f light  u undo  n new  ? help  q quit"
MARKING_KEYS = "m digits  j notes  a candidates  f light  o colour  u undo  ? help  q quit"
NOTING_KEYS = "j digits  m marks  a candidates  f light  o colour  u undo  ? help  q quit"
STEP_KEYS = "h apply it  Esc drop it"
CHAIN_KEYS = f"Tab next  Shift-Tab back  {STEP_KEYS}"
MENU_KEYS = "Up, Down choose  Enter open  Esc back  q quit"
NEW_GAME_KEYS = f"Left, Right other rules  {MENU_KEYS}"
RULES_KEYS = "l copy the link  Any other key goes back to the game  q quit"
RESTING_KEYS = "Any key goes back to the game  q quit"
MORE_TO_READ = "PgDn more text  "
TOO_SMALL = "The window is too small for the board."


def keys_for(sitting: Sitting) -> str:
    if len(sitting.scenes) > 1:
        return CHAIN_KEYS
    if sitting.scenes:
        return STEP_KEYS
    return {Mode.DIGITS: PLAYING_KEYS, Mode.MARKS: MARKING_KEYS, Mode.NOTES: NOTING_KEYS}[sitting.pen.mode]


def draw_panel(sitting: Sitting, view: View, width: int, cut_short: Sequence[Text] = ()) -> Text:
    """`cut_short` has the marks of each cell for which the board has no room."""
    warnings = [Text(sitting.trouble, looks.FAULT), Text(sitting.notice, "bold")]
    if view.step:
        paragraphs = [*warnings, *_step(view.step), _in_full(cut_short)]
    elif is_solved(view.state):
        paragraphs = [_ending(sitting), *warnings, Text("Press n for a new game.")]
    else:
        advice = [Text(text) for text in _advice(sitting)]
        paragraphs = [_status(sitting, view, width), *warnings, _prompt(sitting), *advice, *_rules(sitting, view)]
    return Text("\n\n").join(paragraph for paragraph in paragraphs if paragraph)


def _step(step: ShownStep) -> list[Text]:
    """The conclusion comes first, so that it is on the screen however long the rest is."""
    told = Text("\n".join(step.scene.lines))
    told.highlight_words(step.scene.headings, "bold")
    return [Text("\n").join(line for line in (key_to(step), Text(step.scene.place, "italic")) if line), told]


def _in_full(cut_short: Sequence[Text]) -> Text:
    return Text("\n").join([Text("In full:", "bold"), *cut_short]) if cut_short else Text()


def _prompt(sitting: Sitting) -> Text:
    """For the key after a prefix."""
    if sitting.pen.prefix == LIGHT_KEY:
        return Text("Press a digit to light it up, b for the cells with two candidates, or 0 for none.")
    if sitting.pen.prefix != COLOUR_KEY:
        return Text()
    target = "cell" if sitting.pen.mode is Mode.DIGITS else "lit digit"
    paints = [Text(f"{colour}{looks.PAINT_LETTERS[colour]}", looks.PAINTS[colour]) for colour in range(1, 10)]
    return Text(f"Press a digit to colour the {target}, or 0 for none:\n") + Text(" ").join(paints)


def _rules(sitting: Sitting, view: View) -> list[Text]:
    """What a variant's rules say here, after any that is broken."""
    broken = [Text(f"{capitalised(words)}.", looks.FAULT) for words in conflicts(view.state)]
    told = [Text.assemble((f"{own.heading}:", "bold"), f" {own.text}") for own in sitting.rules_told()]
    paragraphs = [*(broken[:1] if not sitting.advice.faults else []), Text("\n").join(told)]
    if unshown := signs_of(view.state.rules).unshown:
        what = "its drawings" if unshown == [DRAWINGS] else summary(unshown)
        paragraphs.append(Text(f"The board cannot show {what} well. Press l for the rules and a link."))
    elif view.state.rules or view.state.blurb.has_text:
        paragraphs.append(Text("l shows all the rules", looks.FAINT))
    return paragraphs


def _ending(sitting: Sitting) -> Text:
    hints = counted(sitting.hints, "hint") if sitting.hints else "no hints"
    puzzle = f"This {sitting.grade} puzzle" if sitting.grade else "It"
    return Text.assemble(("Solved!", "bold green"), f"\n{puzzle} took {as_time(sitting.clock.seconds)}, with {hints}.")


def _advice(sitting: Sitting) -> list[str]:
    texts = [sitting.advice.text]
    if sitting.advice.move:
        texts.append("Press h again to see the step.")
    elif sitting.is_editing:
        texts.append(EDITING)
    if doubts := sitting.game.doubts:
        texts.append(DOUBTS.format(cells(doubts)))
    return texts


def _status(sitting: Sitting, view: View, width: int) -> Text:
    if sitting.is_editing:
        return Text(f"Editing the givens\n{81 - view.state.givens.count(0)} so far", "bold")
    grade = f"{sitting.grade.capitalize()}  " if sitting.grade else ""
    lines = [
        Text(f"{grade}{as_time(sitting.clock.seconds)}"),
        Text(f"{sitting.pen.mode}, {view.state.cells.count(0)} open", "bold"),
        *_tally(view, " " if width >= TALLY_WIDTH else ""),
        _under_cursor(sitting.selection.cursor, view),
    ]
    if len(view.selected) > 1:
        lines.append(Text(f"{len(view.selected)} cells selected"))
    return Text("\n").join(lines)


def _tally(view: View, gap: str) -> list[Text]:
    """How many of each digit are still to be placed."""
    digits, counts = Text("    " if gap else "     "), Text("left" if gap else "left ")
    for digit in range(1, 10):
        left = 9 - view.state.cells.count(digit)
        digits.append(gap)
        digits.append(str(digit), "bold reverse" if digit == view.lit_digit else "bold")
        counts.append(f"{gap}{left if left > 0 else looks.EMPTY_PLACE}")
    return [digits, counts]


def _under_cursor(cell: int, view: View) -> Text:
    """All the marks of the cursor's cell, which a small board may have no room for."""
    text = Text(CELL_NAMES[cell])
    for name, mask in (("can be", view.candidates[cell]), ("notes", view.notes[cell])):
        if mask:
            text.append(f" {name} {''.join(map(str, digits_of(mask)))}")
    return text
