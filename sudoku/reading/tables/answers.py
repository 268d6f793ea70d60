"""Which columns of a table could hold the answers to its puzzles.

No column is preferred to another here. If a table has both the true solutions and a model's replies, both count as
possible answers, whatever the replies hold: scoring the solutions in their place would pass every reply. Only the
solutions that our own commands added give way to other columns.
"""

import re
from itertools import islice

from sudoku.batch import Reading
from sudoku.codings import other_coding
from sudoku.reading.grids.cells import SPREADSHEET_NUMBER, is_full, is_readable
from sudoku.reading.grids.chats import has_assistant_turn, is_chat
from sudoku.reading.grids.declared import LINK, is_key_of_rules
from sudoku.reading.grids.values import SeveralGrids, fills_in, grids_inside
from sudoku.reading.tables import names
from sudoku.reading.tables.added import our_solutions
from sudoku.reading.tables.samples import Sample

MOST_INNER_GRIDS = 4  # how many grids of one list are compared with the puzzle
FLAGS = ("true", "false", "yes", "no")
FIGURE = re.compile(r"(?:[-+]?\d[\d.,:/+ TZe-]{0,34})?")  # a count, a score, a date or a time
REMNANT = re.compile(rf"[\d.]{{41,}}|{SPREADSHEET_NUMBER.pattern}")  # what a spreadsheet leaves of a grid
CELLS_TOGETHER = re.compile(r"(?:[1-9][\s,|]{0,3}){27}")  # three rows' worth, as in a reply that was cut short
CELLS_BY_PLACE = re.compile(r"\W*(?:[\[(]\d, ?\d(?:, ?\d)?[\])]\W*?)+")  # such as [[0, 3], [0, 5]]


def possible_answers(samples: list[Sample], puzzles: Sample | None) -> list[Sample]:
    ours = our_solutions({sample.name: sample.present for sample in samples})
    theirs = [
        sample for sample in samples if not (sample.name in ours or sample.is_aside or is_key_of_rules(sample.name))
    ]
    found = [sample for sample in theirs if _holds_answers(sample, puzzles)]
    found = [sample for sample in found if not _is_kept_line(sample, found)]
    has_grids_in_lists = any(any(map(is_full, sample.inner_grids)) for sample in theirs)
    if not found and not has_grids_in_lists:
        found = [sample for sample in samples if sample.name in ours][:1]
    rivals = [one for one in theirs if found and (_could_be_replies(one) or _could_be_attempts(one, puzzles))]
    return [sample for sample in samples if sample in found or sample in rivals]


def unchecked_columns(samples: list[Sample]) -> list[Sample]:
    """The columns that might hold answers, for a remark when no column surely does."""
    return [
        one for one in samples if any(map(is_full, one.inner_grids)) or (_could_be_replies(one) and not one.is_aside)
    ]


def why_unreadable(sample: Sample, *, is_chosen: bool) -> str | None:
    """What is wrong with a column of answers in another coding."""
    first = sample.numbers[0] if sample.numbers else []
    is_answer = is_chosen or names.hints_at_answer(sample.name)
    # Which shows that it is not a set of pencil marks.
    has_one_digit_a_cell = len(first) == 81 * 9 and 80 < sum(first) < 82
    # The numbers may simply be nine or ten ordinary grids.
    are_grids = any(map(is_readable, sample.grids)) or any(map(is_full, sample.inner_grids))
    if len(first) in (81 * 9, 81 * 10) and (is_answer or has_one_digit_a_cell) and not are_grids:
        return f"{len(first)} numbers for each answer; save one digit for each cell, as from argmax"
    return other_coding(sample.numbers, are_answers=True) if is_answer else None


def _holds_answers(sample: Sample, puzzles: Sample | None) -> bool:
    if any(map(has_assistant_turn, sample.present)):
        return True
    if sample.present and all(map(_is_link_or_cells, sample.present)):
        return False
    if names.names_answer(sample.name) and (not sample.present or any(map(_has_text, sample.present))):
        return True
    if names.names_reply(sample.name) and sample.inner_grids:
        return True
    if names.hints_at_answer(sample.name) and (sample.has_full or sample.has_open or sample.is_damaged):
        return True
    return _looks_like_answers(sample, puzzles)


def _looks_like_answers(sample: Sample, puzzles: Sample | None) -> bool:
    """Whether a column looks like answers by its contents alone, whatever its name."""
    if puzzles and sample.grids == puzzles.grids:
        return False
    return (
        sample.has_full
        or any(map(_has_answer_among_others, sample.grids, puzzles.grids if puzzles else ()))
        or (puzzles is not None and sample.has_open and sample.is_work_on(puzzles))
        or (sample.is_damaged and any(REMNANT.fullmatch(str(value).strip()) for value in sample.present))
        or (puzzles is not None and other_coding(sample.numbers, are_answers=True) is not None)
    )


def _has_answer_among_others(found: Reading | None, puzzle: Reading | None) -> bool:
    """Whether a value with several grids has an answer to the puzzle among them.

    A prompt's solved example does not count, since it comes before the row's puzzle and does not fit it.
    """
    grids = found.grids if isinstance(found, SeveralGrids) else []
    return (puzzle in grids and is_full(grids[-1])) or any(fills_in(grid, puzzle) for grid in grids)


def _is_kept_line(sample: Sample, found: list[Sample]) -> bool:
    """Whether this is the `text` column in which `--keep` wrote pasted lines, whose answers are also in `answer`."""
    if sample.name not in ("text", "input.text"):
        return False
    pairs = [pair for other in found if other.name == "answer" for pair in zip(other.grids, sample.grids, strict=True)]
    are_inside = [isinstance(line, SeveralGrids) and answer in line.grids for answer, line in pairs if answer]
    return bool(are_inside) and all(are_inside)


def _could_be_replies(sample: Sample) -> bool:
    """A name such as `response_2024` or `completion_tokens` counts only if the column holds text."""
    if any(map(_is_list_of_parts, sample.present)):
        return True
    if names.names_reply(sample.name):
        return not sample.present or not all(str(value).strip().lower() in FLAGS for value in sample.present)
    return names.hints_at_reply(sample.name) and any(map(_has_text, sample.present))


def _could_be_attempts(sample: Sample, puzzles: Sample | None) -> bool:
    """Whether a column has a damaged grid, or work on the puzzle in a list, and its name does not account for that."""
    if puzzles is None or names.names_puzzle(sample.name) or names.names_prompt_or_steps(sample.name):
        return False
    return any(map(_could_be_attempt, sample.values, sample.grids, puzzles.grids))


def _could_be_attempt(value: object, grid: Reading | None, puzzle: Reading | None) -> bool:
    if isinstance(value, str):
        is_read = is_readable(grid) or isinstance(grid, SeveralGrids)
        return not is_read and CELLS_TOGETHER.search(value) is not None and not _is_link_or_cells(value)
    if isinstance(value, list) and not is_chat(value):
        return any(fills_in(inner, puzzle) for inner in islice(grids_inside(value), MOST_INNER_GRIDS))
    return False


def _is_list_of_parts(value: object) -> bool:
    """Such as `[{"type": "text", "text": "..."}]`, in which a model's reply may come with no role."""
    parts = value if isinstance(value, list) and not is_chat(value) else []
    return any(isinstance(part, dict) and isinstance(part.get("text"), str) for part in parts)


def _is_link_or_cells(value: object) -> bool:
    text = str(value).strip()
    return bool(LINK.fullmatch(text) or CELLS_BY_PLACE.fullmatch(text))


def _has_text(value: object) -> bool:
    if isinstance(value, list | dict):
        return any(map(_has_text, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and not FIGURE.fullmatch(value.strip()) and value.strip().lower() not in FLAGS
