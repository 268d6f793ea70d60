"""Asking a person at a terminal for one puzzle."""

import os
import sys
from contextlib import suppress

from sudoku.cli.console import STDIN, STDOUT, say, write
from sudoku.cli.terminal import settings_saved
from sudoku.reading.snippets import has_open_bracket, holds_grid, row_widths, starts_rules

PASTE_PAUSE = 0.05  # seconds without input after which a paste has ended


def end_of_input_keys() -> str:
    return "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"


def ask_for_puzzle() -> str:
    """The lines typed or pasted, up to the end of a puzzle. A row of the wrong length is asked for again."""
    if os.environ.get("TERM") != "dumb":
        with suppress(ImportError):
            import readline  # noqa: F401  # gives `input` its line editing

    say(
        f"Type or paste a puzzle, on one line or as nine rows, with . for a blank. {end_of_input_keys()} ends it early."
    )
    lines: list[str] = []
    with suppress(EOFError):
        while not _is_whole(lines):
            has_rules = any(map(starts_rules, lines))
            if has_rules and not any(map(starts_rules, lines[:-1])):
                say("Go on with the rules. An empty line ends them.")
            rows = {} if has_rules else row_widths(lines)
            lines.append(ask(f"row {len(rows) + 1}> " if 0 < len(rows) < 9 else "> "))
            if 0 < len(rows) < 9 and _is_stray(lines, len(rows)) and not _has_more_pasted():
                say(f"That is no row, so it is left out. {end_of_input_keys()} ends the puzzle, and Ctrl-C quits.")
                lines.pop()
            while _has_more_pasted():
                lines.append(ask(""))
            if not any(map(starts_rules, lines)):
                _mend_rows(lines)
    return "".join(line + "\n" for line in lines)


def ask(prompt: str) -> str:
    if os.isatty(STDOUT):
        with settings_saved():
            return input(prompt)
    write(prompt)  # `input` would put it among the results
    return input()


def _has_more_pasted() -> bool:
    """Whether more lines are waiting, which would otherwise be left for the shell to run."""
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    import select

    return bool(select.select([STDIN], [], [], PASTE_PAUSE)[0])


def _is_stray(lines: list[str], rows_before: int) -> bool:
    """Whether the last line is words such as `help`, which would part the rows before it from those after it."""
    last = lines[-1]
    has_words = any(map(str.isalpha, last)) and not starts_rules(last) and not holds_grid(last)
    return has_words and len(row_widths(lines)) == rows_before and not has_open_bracket("\n".join(lines[:-1]))


def _mend_rows(lines: list[str]) -> None:
    while True:
        rows = row_widths(lines)
        wrong = [(number, index) for number, (index, size) in enumerate(rows.items(), 1) if size != 9]
        # A pasted sheet may have more columns, and a list may break its lines anywhere.
        if not wrong or len(rows) > 9 or (len(wrong) == len(rows) > 1) or has_open_bracket(lines[0]):
            return
        number, index = wrong[0]
        say(f"Row {number} has {rows[index]} cells, not 9. Type it again.")
        while not (again := ask(f"row {number}> ")).strip():
            pass
        lines[index] = again


def _is_whole(lines: list[str]) -> bool:
    if any(map(starts_rules, lines)):
        # Only an empty line shows that no more rules follow, and one may also stand between a map and its totals.
        text = "\n".join(lines).lower()
        awaits_totals = "@cages" in text and "=" not in text and bool(lines[-2:][0].strip())
        return not lines[-1].strip() and not awaits_totals
    if has_open_bracket("\n".join(lines)):
        return False
    return len(row_widths(lines)) >= 9 or any(map(holds_grid, lines)) or len(lines) >= 81
