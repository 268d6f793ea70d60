"""Changing the grids in a text where they stand. Its words, its punctuation and its sign for a blank all stay.

A grid that is one word is found by its shape, and the row's own puzzle is looked for cell by cell. For any other grid,
the reader says which it is, and its cells are then looked for in the same way. What is left over must say nothing of
cells, or the text is refused.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sudoku.grid import BLOCK_TO_DOTS, Cells, cells_to_string
from sudoku.puzzle import Puzzle
from sudoku.questions.changes import CannotChange, Change, Move
from sudoku.questions.signs import CELLS_OF_BOX_OR_COLUMN, DIGIT, has_trace_of, names_cells, shows_cells
from sudoku.reading.snippets import (
    BLANKS,
    CELL,
    HODOKU,
    grids_in_text,
    plain_grid_of,
    with_long_links,
)
from sudoku.rules import FEWEST_GIVENS

SHORTEST_LAYOUT = 41  # characters, of anything that the reader takes for a grid
# A full stop may follow a grid, unless the grid has dots of its own and so might be 82 cells.
ONE_WORD = re.compile(rf"(?<![\w.])(?:{CELL}{{81}}(?![\w.])|[0-9]{{81}}(?=\.(?!\w)))")
# Then it is a grid only if it is the row's own puzzle.
DOTTED_WORD_AND_STOP = re.compile(r"(?<![\w.])(?=\d{0,80}\.)[\d.]{81}(?=\.(?![\w.]))")
MARKS = re.compile(rf"(?<![\w.]){CELL}{{729}}(?![\w.])")
HODOKU_COLONS = 3  # that stand before its grid
HODOKU_CELL = re.compile(r"\+?.")
BLANK_SPELLINGS = ("0", "\\_", *BLANKS.replace("0", ""), "?", "null", "None", "NaN", "nan", "NA", "-1", '""', "''", " ")
DRESSED_DIGIT = r"""'[1-9]'|"[1-9]"|[1-9](?:\.0)?"""  # as it stands in a list: "5", 5 or 5.0
CELL_BETWEEN_BARS = re.compile(r"(?<=\| )([1-9 ])(?= \|)")  # as in a Markdown table, whose blanks are empty
FILLER = "done "  # any word would do
BLANK = re.compile(f"[{re.escape(BLANKS)}]")
CELL_VALUES = bytes(max(0, "0123456789".find(chr(code))) for code in range(256))  # any blank is 0
WORD = re.compile(r"[^\W\d_]{2}")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def respelled(text: str, change: Change, *, holds_grids: bool) -> str:
    """The text with each grid changed. `holds_grids` is whether its column is known to hold grids."""
    if len(text) == 81 and ONE_WORD.match(text) and DIGIT.search(text):
        return _changed_word(text, change)
    if isinstance(change, Move) and names_cells(text):
        raise CannotChange("it names cells")
    text = with_long_links(text)
    edits = list(_edits_of_words(text, change))
    rest = _without(text, edits)
    if own := _edit_of_own_puzzle(rest, change):
        edits.append(own)
        rest = _without(rest, [own])
    if (holds_grids and not edits and len(text) >= SHORTEST_LAYOUT) or shows_cells(rest):
        layouts = _edits_of_layouts(rest, change)
        edits, rest = edits + layouts, _without(rest, layouts)
    if has_trace_of(change.old, rest):
        raise CannotChange("it holds the puzzle in a spelling that cannot be changed")
    return _edited(text, edits)


def _edited(text: str, edits: list[Edit]) -> str:
    pieces, position = [], 0
    for start, end, new in sorted(edits):
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])


def _without(text: str, edits: list[Edit]) -> str:
    """The text with a word of the same length over each edit, so that nothing there is found again."""
    for start, end, _ in edits:
        text = text[:start] + (FILLER * (end - start))[: end - start] + text[end:]
    return text


def _blank_in(word: str) -> str:
    found = BLANK.search(word)
    return found[0] if found else "."


def _changed_word(word: str, change: Change) -> str:
    """81 characters, each a digit or a blank."""
    grid = word.encode("latin-1").translate(CELL_VALUES)
    return change.grid(grid).translate(BLOCK_TO_DOTS).decode().replace(".", _blank_in(word))


def _edits_of_words(text: str, change: Change) -> Iterator[Edit]:
    if len(text) < 81:
        return
    if text.count(":") >= HODOKU_COLONS:
        games = [edit for line in HODOKU.finditer(text) for edit in _edits_of_game(line, change)]
        yield from games
        text = _without(text, games)
    for word in ONE_WORD.finditer(text):
        if DIGIT.search(word[0]):  # with no digit, it is a ruler
            yield Edit(*word.span(), _changed_word(word[0], change))
    for word in DOTTED_WORD_AND_STOP.finditer(text):
        if plain_grid_of(word[0]) == change.old:
            yield Edit(*word.span(), _changed_word(word[0], change))
    if isinstance(change, Move) and len(text) >= 729:
        for word in MARKS.finditer(text):
            yield Edit(*word.span(), _moved_marks(word[0], change))


def _moved_marks(marks: str, move: Move) -> str:
    """729 characters, nine a cell."""
    blank = _blank_in(marks)
    groups = []
    for start in move.rearranged(range(0, 729, 9)):
        digits = {move.labels[int(digit)] for digit in DIGIT.findall(marks[start : start + 9])}
        groups += [str(digit) if digit in digits else blank for digit in range(1, 10)]
    return "".join(groups)


def _edits_of_game(line: re.Match[str], change: Change) -> Iterator[Edit]:
    """A HoDoKu line has a `+` before each entry, and then the deleted candidates as digit, row and column."""
    cells = HODOKU_CELL.findall(line["grid"])
    givens = plain_grid_of("".join("." if cell.startswith("+") else cell for cell in cells))
    entries = plain_grid_of("".join(cell[1] if cell.startswith("+") else "." for cell in cells))
    if givens is None or entries is None:
        return
    new_givens = cells_to_string(change.grid(givens)).replace(".", _blank_in(line["grid"]))
    spelled = zip(new_givens, change.grid(entries), strict=True)
    yield Edit(*line.span("grid"), "".join(f"+{entry}" if entry else given for given, entry in spelled))
    if not isinstance(change, Move):
        return
    has_step = re.match(r":*\d", line.string[line.end() :]) or DIGIT.search(line[0].split(":")[2])
    if has_step:
        raise CannotChange("its HoDoKu line describes a step")
    if line["deleted"]:
        yield Edit(
            *line.span("deleted"), re.sub("[1-9]{3}", lambda one: _moved_triple(one[0], change), line["deleted"])
        )


def _moved_triple(triple: str, move: Move) -> str:
    digit, row, column = map(int, triple)
    row, column = divmod(move.place_of(9 * (row - 1) + column - 1), 9)
    return f"{move.labels[digit]}{row + 1}{column + 1}"


def _edit_of_own_puzzle(text: str, change: Change) -> Edit | None:
    """The row's own puzzle is known, so it needs no reader, and is found whatever words stand beside its rows."""
    could_hold_it = len(text) >= 81 and len(DIGIT.findall(text)) >= 81 - change.old.count(0) >= FEWEST_GIVENS
    found = _located(change.old, text) if could_hold_it else None
    if found is None or not found.is_sure or not _stands_apart(found):
        return None
    return _edit_of_cells(found, change.old, change.grid(change.old))


def _stands_apart(found: "Located") -> bool:
    """Whether some cells are a grid of their own, from which no further cell runs on."""
    first, last, pieces = found.places[0], found.places[-1], found.pieces
    is_apart_before = first == 1 or "\n" in pieces[first - 1] or WORD.search(pieces[first - 1])
    is_apart_after = last == len(pieces) - 2 or "\n" in pieces[last + 1] or WORD.search(pieces[last + 1])
    return bool(is_apart_before and is_apart_after)


def _edits_of_layouts(text: str, change: Change) -> list[Edit]:
    """For the grids that are not one word: rows, lists, or cells with something between them."""
    if CELLS_OF_BOX_OR_COLUMN.search(text):
        raise CannotChange("it lists the cells of a box or a column")
    readings, rest, is_sure = grids_in_text(text), text, True
    grids = [reading.givens for reading in readings if isinstance(reading, Puzzle) and reading.is_plain]
    if isinstance(change, Move) and len(grids) < len(readings):
        has_marks = any(isinstance(reading, Puzzle) and reading.has_marks for reading in readings)
        raise CannotChange(
            "it holds pencil marks that are not 729 characters" if has_marks else "it holds a damaged grid"
        )
    edits = []
    for grid in grids:
        if change.grid(grid) == grid and not isinstance(change, Move):
            continue
        found = _located(grid, rest)
        if found is None:
            return [_whole_text_replaced(text, grids, change)]
        edits.append(_edit_of_cells(found, grid, change.grid(grid)))
        rest, is_sure = _without(rest, edits[-1:]), is_sure and found.is_sure
    if isinstance(change, Move) and shows_cells(rest):
        raise CannotChange("it holds cells that are not a whole grid")
    if not is_sure:
        read_again = [reading.givens for reading in grids_in_text(_edited(text, edits)) if isinstance(reading, Puzzle)]
        if read_again != [change.grid(grid) for grid in grids]:
            return [_whole_text_replaced(text, grids, change)]
    return edits


def _whole_text_replaced(text: str, grids: list[Cells], change: Change) -> Edit:
    """Where the cells cannot be changed one by one, a text that is a grid and nothing more becomes dot notation."""
    is_game_id = len(text.split()) == 1 and "/" not in text
    if len(grids) > 1 or (WORD.search(text) and not is_game_id):
        raise CannotChange("its cells cannot be told from the text around them")
    return Edit(0, len(text), cells_to_string(change.grid(grids[0])))


class Located(NamedTuple):
    pieces: list[str]  # the text, cut so that every second piece could be a cell
    places: list[int]  # which of the pieces the 81 cells are
    blank: str
    is_sure: bool  # whether nothing that could pass for a cell stands between them, as a row's label could


def _located(grid: Cells, text: str) -> Located | None:
    """Try each way of writing a blank. The cells follow each other, or else at least those of each row do."""
    wanted, in_rows = cells_to_string(grid), None
    patterns = [(blank, _cell_pattern(blank)) for blank in BLANK_SPELLINGS if blank in text or 0 not in grid]
    if "|   |" in text:
        patterns.append((" ", CELL_BETWEEN_BARS))
    for blank, pattern in patterns:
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


@lru_cache
def _cell_pattern(blank: str) -> re.Pattern[str]:
    if blank == "0":
        return re.compile(r"((?<!\d\.)0|[1-9])")  # not the 0 of 5.0
    return re.compile(f"({re.escape(blank)}|{DRESSED_DIGIT if len(blank) > 1 else DIGIT.pattern})")


def _starts_of_rows(wanted: str, spelled: str) -> list[int]:
    """Looked for from the last row up, since labels stand before a row and above a grid."""
    starts, end = [], len(spelled)
    for row in reversed(range(0, 81, 9)):
        end = spelled.rfind(wanted[row : row + 9], 0, end)
        if end < 0:
            return []
        starts.append(end)
    return starts[::-1]


def _edit_of_cells(found: Located, old: Cells, new: Cells) -> Edit:
    """Each new digit is written as the first of the old ones was."""
    pieces, first, last = found.pieces[:], found.places[0], found.places[-1]
    model = next((pieces[place] for place, digit in zip(found.places, old, strict=True) if digit), "1")
    before, after = DIGIT.split(model, 1)
    spellings = [found.blank, *(before + digit + after for digit in "123456789")]
    start, end = len("".join(pieces[:first])), len("".join(pieces[: last + 1]))
    for place, digit in zip(found.places, new, strict=True):
        pieces[place] = spellings[digit]
    return Edit(start, end, "".join(pieces[first : last + 1]))
