"""Changing the grids in a text where they stand. Its words, its punctuation and its sign for a blank all stay.

A grid that is one word is found by its shape. Any other grid is looked for cell by cell, so it must be known
beforehand: it is the row's puzzle or answer, or the reader has found it. The words are never interpreted. They are
returned as the *remainder*.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from sudoku.grid import BLOCK_TO_DOTS, COLUMNS, ROWS, Cells, cells_to_string
from sudoku.masks import FEWEST_GIVENS
from sudoku.puzzle import Puzzle
from sudoku.questions.changes import CannotChange, Change, Reach, Rewritten, Symmetry
from sudoku.reading.snippets import HODOKU, grids_in_text, plain_grid_of, with_long_links

MOST_GIVENS_TRACED = 60  # a fuller puzzle's digits may happen to run as its solution's do
DIGIT = re.compile("[1-9]")
BLANKS = ".0_*-xX·"
CELL = f"[1-9{re.escape(BLANKS)}]"
HOLE = "\0"  # stands in a remainder for a cell, or for a grid in one word
# A full stop may follow a grid, unless the grid has dots of its own and so might be 82 cells.
ONE_WORD = re.compile(rf"(?<![\w.])(?:{CELL}{{81}}(?![\w.])|[0-9]{{81}}(?=\.(?!\w)))")
# A word with dots in it and a full stop after it counts as a grid only if it is the row's own puzzle.
DOTTED_WORD_AND_STOP = re.compile(r"(?<![\w.])(?=\d{0,80}\.)[\d.]{81}(?=\.(?![\w.]))")
MARKS = re.compile(rf"(?<![\w.]){CELL}{{729}}(?![\w.])")
HODOKU_COLONS = 3  # how many colons stand before the grid in a HoDoKu line
HODOKU_CELL = re.compile(r"\+?.")
BLANK_SPELLINGS = ("0", "\\_", *BLANKS.replace("0", ""), "?", "null", "None", "NaN", "nan", "NA", "-1", '""', "''", " ")
DRESSED_DIGIT = r"""'[1-9]'|"[1-9]"|[1-9](?:\.0)?"""  # as it stands in a list: "5", 5 or 5.0
CELL_BETWEEN_BARS = re.compile(r"(?<=\| )([1-9 ])(?= \|)")  # as in a Markdown table, whose blanks are empty
FILLER = "done "  # any word would do
OTHER_SIGN = re.compile(r"""[^\s\d,;|"'()[\]{}+-]""")  # if a text has only one such sign, it may be the blank
BLANK = re.compile(f"[{re.escape(BLANKS)}]")
CELL_VALUES = bytes(max(0, "0123456789".find(chr(code))) for code in range(256))  # any blank is 0
WORD = re.compile(r"[^\W\d_]{2}")


class Edit(NamedTuple):
    start: int
    end: int
    text: str
    grid: Cells  # the grid that stood there
    remainder: str = HOLE  # what stood between its cells


def respelled(text: str, reach: Reach) -> Rewritten:
    text, change = with_long_links(text), reach.change
    edits = [edit for edit in _edits_of_words(text, change) if reach.takes(edit.grid)]
    rest = _without(text, edits)
    grids = _grids_to_look_for(rest, reach)
    grid = next(grids, None)
    while grid is not None:
        if edit := _edit_of_grid(grid, rest, change):
            edits.append(edit)
            rest = _without(rest, [edit])
            if len(DIGIT.findall(rest)) < FEWEST_GIVENS:
                break
        else:
            grid = next(grids, None)
    if not edits and reach.answers is None and (whole := _whole_text(text)):
        return Rewritten(text if change.grid(whole) == whole else cells_to_string(change.grid(whole)), None, [whole])
    if _has_trace_of(change.old, rest):
        raise CannotChange("it holds the puzzle in a spelling that cannot be changed")
    remainder = _edited(text, [edit._replace(text=edit.remainder) for edit in edits])
    is_nothing = not remainder.replace(HOLE, "").strip()
    return Rewritten(_edited(text, edits), None if is_nothing else remainder, [edit.grid for edit in edits])


def _grids_to_look_for(text: str, reach: Reach) -> Iterator[Cells]:
    if len(text) < 81 or not DIGIT.search(text):
        return
    is_known_by_its_digits = 81 - reach.change.old.count(0) >= FEWEST_GIVENS
    if is_known_by_its_digits:
        yield reach.change.old
    if reach.answers is None:
        yield from (grid.givens for grid in grids_in_text(text) if isinstance(grid, Puzzle) and grid.is_plain)
    else:
        yield from reach.answers()


def _whole_text(text: str) -> Cells | None:
    """The grid of a text that is nothing else, but lacks a character for each cell. It is rewritten in dot notation."""
    is_game_id = len(text.split()) == 1 and "/" not in text
    return plain_grid_of(text) if is_game_id or not WORD.search(text) else None


def _has_trace_of(puzzle: Cells, text: str) -> bool:
    """Whether the text has the givens in order, by rows or by columns, perhaps with a number before each line."""
    digits = "".join(DIGIT.findall(text))
    if not digits or not FEWEST_GIVENS <= 81 - puzzle.count(0) <= min(len(digits), MOST_GIVENS_TRACED):
        return False
    orders = [["".join(str(puzzle[cell] or "") for cell in unit) for unit in units] for units in (ROWS, COLUMNS)]
    # No labels, labels from 1, and labels from 0, which DIGIT does not match.
    labellings = ([""] * 9, "123456789", ["", *"12345678"])
    return any("".join(map(str.__add__, labels, order)) in digits for labels in labellings for order in orders)


def _edited(text: str, edits: list[Edit]) -> str:
    pieces, position = [], 0
    for edit in sorted(edits):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])


def _without(text: str, edits: list[Edit]) -> str:
    """The text with a word of the same length over each edit, so that nothing there is found again."""
    for start, end, *_ in edits:
        text = text[:start] + (FILLER * (end - start))[: end - start] + text[end:]
    return text


def _blank_in(word: str) -> str:
    found = BLANK.search(word)
    return found[0] if found else "."


def _edit_of_word(word: re.Match[str], change: Change) -> Edit:
    """The edit of a word of 81 characters, each a digit or a blank."""
    grid = word[0].encode("latin-1").translate(CELL_VALUES)
    return Edit(
        *word.span(), change.grid(grid).translate(BLOCK_TO_DOTS).decode().replace(".", _blank_in(word[0])), grid
    )


def _edits_of_words(text: str, change: Change) -> Iterator[Edit]:
    if len(text) < 81:
        return
    if text.count(":") >= HODOKU_COLONS:
        games = [edit for line in HODOKU.finditer(text) if (edit := _edit_of_game(line, change))]
        yield from games
        text = _without(text, games)
    for word in ONE_WORD.finditer(text):
        if word[0].strip("-_*xX"):  # or else it is a ruler
            yield _edit_of_word(word, change)
    for word in DOTTED_WORD_AND_STOP.finditer(text):
        if plain_grid_of(word[0]) == change.old:
            yield _edit_of_word(word, change)
    if isinstance(change, Symmetry) and len(text) >= 729:
        yield from (_edit_of_marks(word, change) for word in MARKS.finditer(text))


def _edit_of_marks(word: re.Match[str], symmetry: Symmetry) -> Edit:
    """The edit of 729 pencil marks, nine for each cell. Its `grid` has the digit of each cell that has only one."""
    cells, blank = [DIGIT.findall(word[0][start : start + 9]) for start in range(0, 729, 9)], _blank_in(word[0])
    groups = []
    for marks in symmetry.rearranged(cells):
        digits = {symmetry.labels[int(digit)] for digit in marks}
        groups += [str(digit) if digit in digits else blank for digit in range(1, 10)]
    return Edit(*word.span(), "".join(groups), bytes(int(marks[0]) if len(marks) == 1 else 0 for marks in cells))


def _edit_of_game(line: re.Match[str], change: Change) -> Edit | None:
    """A HoDoKu line has a `+` before each entry, and then the deleted candidates as digit, row and column."""
    cells = HODOKU_CELL.findall(line["grid"])
    givens = plain_grid_of("".join("." if cell.startswith("+") else cell for cell in cells))
    entries = plain_grid_of("".join(cell[1] if cell.startswith("+") else "." for cell in cells))
    if givens is None or entries is None:
        return None
    new_givens = cells_to_string(change.grid(givens)).replace(".", _blank_in(line["grid"]))
    spelled = zip(new_givens, change.grid(entries), strict=True)
    text, deleted = "".join(f"+{entry}" if entry else given for given, entry in spelled), line["deleted"]
    if isinstance(change, Symmetry):
        if re.match(r":*\d", line.string[line.end() :]) or DIGIT.search(line[0].split(":")[2]):
            raise CannotChange("its HoDoKu line describes a step")
        deleted = deleted and re.sub("[1-9]{3}", lambda one: _moved_triple(one[0], change), deleted)
    code = line.string[line.start() : line.start("grid")]
    return Edit(*line.span(), code + text + ("" if deleted is None else f":{deleted}"), givens)


def _moved_triple(triple: str, symmetry: Symmetry) -> str:
    digit, row, column = map(int, triple)
    row, column = divmod(symmetry.place_of(9 * (row - 1) + column - 1), 9)
    return f"{symmetry.labels[digit]}{row + 1}{column + 1}"


def _edit_of_grid(grid: Cells, text: str, change: Change) -> Edit | None:
    """The edit of the first copy of a known grid in the text, whatever stands between its cells."""
    found = _located(grid, text) if any(grid) else None
    if found is None:
        return None
    edit = _edit_of_cells(found, grid, change.grid(grid))
    has_empty_row = any(not any(grid[start : start + 9]) for start in range(0, 81, 9))
    # An empty row has no digit to identify it, so a label or a divider could be mistaken for it.
    if has_empty_row and not found.is_sure:
        return edit if Puzzle(change.grid(grid)) in grids_in_text(_edited(text, [edit])) else None
    return edit


class Located(NamedTuple):
    pieces: list[str]  # the text, cut so that every second piece could be a cell
    places: list[int]  # which of the pieces the 81 cells are
    blank: str
    is_sure: bool  # whether nothing that could pass for a cell, such as a row's label, stands between the cells


def _located(grid: Cells, text: str) -> Located | None:
    """Find a grid's cells in a text, trying each way of writing a blank.

    A match of all 81 cells in a run is preferred. Failing that, the nine cells of each row must be in a run.
    """
    wanted, in_rows = cells_to_string(grid), None
    for blank, pattern in _ways_to_write_blanks(text, is_full=0 not in grid):
        pieces = pattern.split(text)
        places, cells = range(1, len(pieces), 2), pieces[1::2]
        if len(blank) > 1:
            cells = ["." if cell == blank else cell.strip("\"'")[0] for cell in cells]
        spelled = "".join(cells).replace(blank, ".")
        if (start := spelled.find(wanted)) >= 0:
            return Located(pieces, list(places[start : start + 81]), blank, is_sure=True)
        if in_rows is None and (starts := _starts_of_rows(wanted, spelled)):
            by_row = [place for start in starts for place in places[start : start + 9]]
            in_rows = Located(pieces, by_row, blank, is_sure=False)
    return in_rows


def _ways_to_write_blanks(text: str, *, is_full: bool) -> Iterator[tuple[str, re.Pattern[str]]]:
    """Yield each way in which the text may write a blank, with the pattern that then finds its cells."""
    yield from ((blank, _cell_pattern(blank)) for blank in BLANK_SPELLINGS if blank in text or is_full)
    if len(others := set(OTHER_SIGN.findall(text))) == 1:
        yield from ((blank, _cell_pattern(blank)) for blank in others)
    if "|   |" in text:
        yield " ", CELL_BETWEEN_BARS


@lru_cache
def _cell_pattern(blank: str) -> re.Pattern[str]:
    if blank == "0":
        return re.compile(r"((?<!\d\.)0|[1-9])")  # not the 0 of 5.0
    return re.compile(f"({re.escape(blank)}|{DRESSED_DIGIT if len(blank) > 1 else DIGIT.pattern})")


def _starts_of_rows(wanted: str, spelled: str) -> list[int]:
    """Where each row starts in `spelled`. The search runs backwards, as labels come before rows and above grids."""
    starts, end = [], len(spelled)
    for row in reversed(range(0, 81, 9)):
        end = spelled.rfind(wanted[row : row + 9], 0, end)
        if end < 0:
            return []
        starts.append(end)
    return starts[::-1]


def _edit_of_cells(found: Located, old: Cells, new: Cells) -> Edit:
    """The edit that puts the new grid in the old one's cells, with each digit written like the first old digit."""
    pieces, first, last = found.pieces[:], found.places[0], found.places[-1]
    model = next((pieces[place] for place, digit in zip(found.places, old, strict=True) if digit), "1")
    before, after = DIGIT.split(model, 1)
    spellings = [found.blank, *(before + digit + after for digit in "123456789")]
    start, end = len("".join(pieces[:first])), len("".join(pieces[: last + 1]))
    between = pieces[:]
    for row, place in zip(range(0, 81, 9), found.places[::9], strict=True):  # a row's cells are every second piece
        pieces[place : place + 18 : 2] = itemgetter(*new[row : row + 9])(spellings)
        between[place : place + 18 : 2] = HOLE * 9
    return Edit(start, end, "".join(pieces[first : last + 1]), old, "".join(between[first : last + 1]))
