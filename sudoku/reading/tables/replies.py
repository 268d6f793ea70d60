"""What a reply gives as its answer. The commands and the library share this one rule:

Take the last turn, without its thinking. If it has a closed answer tag, a box, or a line that opens with "Final
answer", keep only what the last of these marks. In what is left, the answer is the last thing that could be a grid, not
counting copies of the puzzle.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from sudoku.batch import MISSING, Batch, Fault, Reading
from sudoku.grid import InputError
from sudoku.masks import FEWEST_GIVENS
from sudoku.reading.grids.brackets import Items, Members, Word, parse
from sudoku.reading.grids.cells import as_typed, is_full, is_readable, read_cells
from sudoku.reading.grids.chats import ASSISTANT_ROLES, is_chat, last_turn, role_of
from sudoku.reading.grids.values import LONGEST_GRID, SeveralGrids, grid_of, grids_in_order, is_missing, required_grid
from sudoku.reading.grids.variants import foreign_puzzle
from sudoku.reading.leftovers import UNREAD, WORD
from sudoku.reading.tables import names
from sudoku.reading.tables.endings import endings_of, plain_grid

# These are compiled when first used, since most tables have no replies.
# A tag in any of the signs that models use, such as <seed:think>, </tool_response>, [THINK] or <|end_of_thought|>.
TAG = r"[<◁\[]\|?(?:begin_of_)?(?P<end>/|end_of_)?(?P<name>[A-Za-z:_]{3,30})\|?[>▷\]]"
CHANNELS = {"<|channel|>analysis": "<analysis>", "<|channel|>final": "</analysis>", "assistantfinal": "</analysis>"}
TURN = r"<\|(?:im_start|start_header_id)\|>(\w+)"  # in a chat that has been through its template
FIRST_KEY = r"""\{\s*["']"""
OBJECT = rf"(?:\[\s*)?{FIRST_KEY}"  # how an object or a chat starts, in JSON or as Python prints it
ANSWER_TAG = r"(?is)<((?:final_?)?(?:answer|solution))>(?P<inside>(?:(?!<\1>).)*?)</\1>"
FINAL_ANSWER = r"(?im)^[^\w\n]{0,12}final answer\b"
BOX = "\\boxed{"
# A grid in one word, whatever touches it. If the grid has dots, a full stop after it is not taken for a cell.
ONE_WORD = r"((?<![\d.])[\d.]{81}(?=\.?(?![\d.]))|(?<!\d)[1-9]{81}(?!\d))"
FEWEST_STRAY_CELLS = 27  # this many digits together after the last grid could be the start of another


def grids_of_reply(value: object, pattern: re.Pattern[str] | None = None) -> Reading:
    """Whatever could be a grid in the part of a reply that counts. `final_grid` chooses among several."""
    if is_missing(value):
        return MISSING
    try:
        grids = _grids_of_part(value, pattern)
    except RecursionError:
        return Fault("it is nested too deeply")
    if len(grids) > 1:
        return SeveralGrids.of(grids)
    return (
        grids[0] if grids else Fault(f"there is none in {'what the pattern matches' if pattern else 'its final part'}")
    )


def final_grid(answer: Reading, puzzle: Reading | None) -> Reading:
    if not isinstance(answer, SeveralGrids):
        return answer
    others = [grid for grid in answer.grids if not _is_copy(grid, puzzle)]
    last = (others or answer.grids)[-1]
    if isinstance(last, Fault) and any(map(is_full, others)):
        return Fault(f"{last} (a full grid comes earlier, but only the last thing that could be a grid counts)")
    return last


def with_final_grids(answers: Batch, puzzles: Batch, start: int = 0) -> Batch:
    """Choose the final grid of each reply that was read apart from its puzzle. The puzzles begin at index `start`."""
    several = {index: fault for index, fault in answers.faults.items() if isinstance(fault, SeveralGrids)}
    chosen = {index: final_grid(fault, puzzles.reading(start + index)) for index, fault in several.items()}
    return answers.replacing(chosen) if chosen else answers


def _is_copy(grid: Reading, puzzle: Reading | None) -> bool:
    return is_readable(grid) and is_readable(puzzle) and grid.cells == puzzle.givens and not grid.has_marks


def _grids_of_part(value: object, pattern: re.Pattern[str] | None) -> list[Reading]:
    if type(value) in (str, Word):
        return _grids_of_text(str(value), pattern)
    if is_chat(value):
        return _grids_of_part(last_turn(value), pattern)
    if isinstance(value, str):
        return [required_grid(value, "it")]  # a workbook's formula, or some other kind of text
    if grid := grid_of(value):
        return [grid]
    if isinstance(value, list) and sum(isinstance(item, str) for item in value) > 1 and len(set(map(str, value))) > 1:
        return [Fault(f"it is a list of {len(value)} replies; give each a row of its own")]
    parts = _members_that_answer(value) if isinstance(value, dict) else value if isinstance(value, list) else []
    return [grid for part in parts for grid in _grids_of_part(part, pattern)]


def _members_that_answer(members: dict[Any, Any]) -> list[object]:
    """The members of an object that are named as the answer, or else all its members that are not thinking."""
    kind = str(members.get("type", members.get("channel")))
    if (
        names.is_not_said(kind)
        or str(members.get("thought")) == "True"
        or (role_of(members) and not last_turn([members]))
    ):
        return []
    said = {str(key): value for key, value in members.items() if not names.is_not_said(str(key))}
    said = {key: value for key, value in said.items() if not names.is_never_answer(key)}
    named = sorted(filter(names.names_answer, said), key=names.names_reply)  # replies sort last, so that they count
    return [said[key] for key in named] or [value for value in said.values() if not _is_other_numbers(value)]


def _is_other_numbers(value: object) -> bool:
    """Whether the value is a list of numbers that are not cells, such as the ids or the probabilities of tokens."""
    return isinstance(value, list) and any(isinstance(item, int | float) and item not in range(10) for item in value)


def _grids_of_text(text: str, pattern: re.Pattern[str] | None) -> list[Reading]:
    if not pattern and len(text) == 81 and is_readable(grid := read_cells(text)):
        return [grid]
    if not pattern and (plain := plain_grid(text)):
        return [plain]
    if not pattern and (parsed := _as_data(text)) is not None:
        return _grids_of_part(parsed, None)
    said = _outside_thinking(_last_turn_of_text(text))
    return _grids_of_final_part(_last_match(pattern, said) if pattern else _last_marked(said))


def _grids_of_final_part(part: str) -> list[Reading]:
    """The grids in the final part of a reply. A JSON object among its words is read by its keys."""
    if (parsed := _as_data(part)) is not None:
        return _grids_of_part(parsed, None)
    if not (opening := re.search(FIRST_KEY, part) and re.search(OBJECT, part)):  # the first is far quicker to seek
        return _grids_of_words(part)
    start, end = opening.start(), part.rfind("]" if opening[0].startswith("[") else "}") + 1
    if end <= start:
        return [Fault("its JSON is cut off")]
    if (parsed := _as_data(part[start:end])) is None:
        return _grids_of_words(part)
    inside = _grids_of_part(parsed, None) or ([UNREAD] if sum(map(str.isdigit, part[start:end])) >= 81 else [])
    return [*_grids_of_words(part[:start]), *inside, *filter(is_readable, _grids_of_words(part[end:]))]


def _grids_of_words(part: str) -> list[Reading]:
    if plain := plain_grid(part):
        return [plain]
    part = as_typed(part[-LONGEST_GRID:])
    if not WORD.search(part) and "#" not in part[:5] and is_readable(whole := grid_of(part.strip("\r\n"))):
        return [whole]
    if is_readable(foreign := foreign_puzzle(part)):
        return [foreign]
    for ending in endings_of(part):
        if (grids := _grids_among_words(ending)) and is_full(grids[-1]):
            return grids  # nothing before a full grid could count
    return _grids_among_words(part)


def _grids_among_words(part: str) -> list[Reading]:
    pieces = re.split(ONE_WORD, part) if WORD.search(part) else [part]
    if len(pieces) > 1 and not re.search(r"\d", pieces[-1]) and is_full(last := read_cells(pieces[-2])):
        return [last]  # most replies end like this, and then nothing before the grid need be read
    grids = grids_in_order("\n".join(pieces), FEWEST_GIVENS)
    return [*grids, UNREAD] if grids and _has_stray_cells_after(grids[-1], part) else grids


def _has_stray_cells_after(grid: Reading, text: str) -> bool:
    """Whether the grid is followed by digits that could be a later grid, in a layout that cannot be read.

    If so, this grid may be only a draft, and must not count as the answer.
    """
    if not is_readable(grid) or not is_full(grid):
        return False
    last_row = "".join(map(str, grid.cells[-9:]))
    if len(re.sub(r"\D+", "", text).rpartition(last_row)[2]) < FEWEST_STRAY_CELLS:
        return False  # so most replies are spared the compiling of a pattern for their last row
    after = re.split(r"\D{0,40}".join(last_row), text)
    stretches = WORD.split(after[-1]) if len(after) > 1 else []
    return any(sum(map(str.isdigit, stretch)) >= FEWEST_STRAY_CELLS for stretch in stretches)


def _as_data(text: str) -> object:
    """Parse a text that is an object, a chat or a list of texts, perhaps in a code fence. Otherwise return None."""
    bare = text.strip().strip("`").removeprefix("json").strip()
    if bare.startswith(("{", "[")) and re.match(rf'{OBJECT}|\[\s*"', bare):
        with suppress(ValueError):
            return json.loads(bare, strict=False)
        with suppress(InputError):
            values = parse(bare)
            if len(values) == 1 and isinstance(values[0], Items | Members) and values[0].is_closed:
                return values[0]
    return None


def _last_turn_of_text(text: str) -> str:
    """The assistant's last turn in a chat. Text before the first marked turn counts too, as a reply may run on."""
    first, *rest = re.split(TURN, text) if "<|" in text else [text]
    return [first, *(said for role, said in zip(rest[::2], rest[1::2], strict=True) if role in ASSISTANT_ROLES)][-1]


def _outside_thinking(text: str) -> str:
    """The text without its thinking. Closing tags are kept, so that a pattern can still match what follows them."""
    for channel, tag in CHANNELS.items():
        text = text.replace(channel, tag)
    said: list[str] = []
    start, open_tag = 0, None
    for found in re.finditer(TAG, text):
        name = found["name"].lower()
        is_heading = found[0].startswith("[") and found["name"] != "THINK"  # such as [Analysis]
        if is_heading or not names.is_not_said(name):
            continue
        if open_tag is None and not found["end"]:
            said.append(text[start : found.start()])
            open_tag = name
        elif open_tag is None:  # the tag was opened in the prompt, so everything so far was thinking
            said, start = [], found.start()
        elif found["end"] and name == open_tag:
            start, open_tag = found.start(), None
    return "\n".join(said if open_tag else [*said, text[start:]])


def _last_match(pattern: re.Pattern[str], text: str) -> str:
    matches = [found[min(1, pattern.groups)] for found in pattern.finditer(text)]
    return (matches[-1] or "") if matches else ""


def _last_marked(text: str) -> str:
    """What the last answer tag, box or "Final answer" line marks, or all the text if it has none of these."""
    marks = [(found.start(), found.span("inside")) for found in re.finditer(ANSWER_TAG, text)]
    marks += [(found.start(), (found.end(), len(text))) for found in re.finditer(FINAL_ANSWER, text)]
    marks += _boxes(text) if BOX in text else []
    return text[slice(*max(marks)[1])] if marks else text


def _boxes(text: str) -> Iterator[tuple[int, tuple[int, int]]]:
    """Where each of LaTeX's closed boxes starts, and the span of what it holds."""
    open_braces: list[re.Match[str]] = []
    for brace in re.finditer(rf"{re.escape(BOX)}|[{{}}]", text):
        if brace[0] != "}":
            open_braces.append(brace)
        elif open_braces and (opening := open_braces.pop())[0] == BOX:
            yield opening.start(), (opening.end(), brace.start())
