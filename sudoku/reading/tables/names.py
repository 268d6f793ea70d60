"""What the names of columns and keys say."""

import re
from collections import defaultdict
from functools import lru_cache

from sudoku.grid import InputError

# The names are listed without a plural `s`, and the surest comes first.
PUZZLE_NAMES = ["puzzle", "quiz", "quizze", "question", "problem", "mission", "given", "unsolved", "input"]
GRID_NAMES = ["sudoku", "board", "grid"]  # these may be said of an answer too
# What a model or a player gave, with the short forms that people use. `replie` is from `replies`.
REPLY_NAMES = {"prediction", "predicted", "pred", "generation", "generated", "gen", "completion", "compl", "response"}
REPLY_NAMES |= {"resp", "reply", "replie", "output", "submission", "rollout", "assistant", "hypothesi", "hyp", "yhat"}
ANSWER_NAMES = {"solution", "answer", "ans", "solved", "target", "attempt", *REPLY_NAMES}
# Columns whose grids are known to be no model's reply.
PROMPT_AND_STEP_NAMES = {"prompt", "instruction", "example", "step", "trace", "path", "history", "state", "move"}
THINKING_NAMES = ("think", "thought", "reason", "scratchpad", "analysis")  # each the start of a word
THINKING_FILLERS = {"chain", "of", "trace", "step", "proces", "summary", "detail"}  # as in `chain_of_thought`
# Words that may join the names above in a column of grids, as in `solution_str`, but unlike `at` in `solved_at`.
PLAIN_WORDS = {"string", "str", "text", "grid", "board", "puzzle", "sudoku", "model", "full", "true", "final", "my"}
PLAIN_WORDS |= {"content", "raw"}
# Words for a figure about a puzzle, as in `puzzle_id` or `num_solutions`. They stand first or last in a name.
FIGURE_WORDS = {"id", "count", "number", "name", "time", "num", "no", "at", "by", "date"}
# Columns of grids that our own commands write beside a puzzle, and that are neither it nor its answer.
OUR_ASIDES = re.compile(r"(?:.*\.)?(?:other_solution|canonical|minimal|marks|entries)(?:_\d+)?", re.IGNORECASE)
UNNAMED = len(PUZZLE_NAMES + GRID_NAMES)
LETTER_AND_DIGIT = re.compile(r"[A-Ia-i][1-9]")
ROW_WORDS, COLUMN_WORDS = ("r", "row", "y"), ("c", "col", "column", "x")


@lru_cache(maxsize=1024)
def _words(name: str) -> list[str]:
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name.replace("y_hat", "yhat"))]
    return [word if word == "ans" else word.removesuffix("s") for word in words]


def is_never_answer(name: str) -> bool:
    """Whether a name rules out an answer. `reasoning_text` does, but `deepseek_reasoner` may be a model's reply."""
    words = _words(name.rpartition(".")[2])
    others = [word for word in words if not word.startswith(THINKING_NAMES)]
    is_thinking = others != words and set(others) <= PLAIN_WORDS | THINKING_FILLERS
    return is_thinking or OUR_ASIDES.fullmatch(name.strip()) is not None


@lru_cache(maxsize=1024)
def is_not_said(name: str) -> bool:
    """Whether a part of a reply is the model's thinking, or its dealings with a tool."""
    is_thinking = any(word in name.lower() for word in THINKING_NAMES) and ANSWER_NAMES.isdisjoint(_words(name)[-1:])
    return is_thinking or "tool" in name.lower()


def is_aside(name: str) -> bool:
    """Whether a name is for something that only goes with a puzzle, such as `puzzle_id` or our own `canonical`.

    A remark in brackets, as in `Answer (no spaces)`, is ignored.
    """
    words = _words(re.sub(r"\(.*\)", "", name))
    return OUR_ASIDES.fullmatch(name.strip()) is not None or not FIGURE_WORDS.isdisjoint(words[:1] + words[-1:])


def hints_at_answer(name: str) -> bool:
    return not ANSWER_NAMES.isdisjoint(_words(name)) and not is_aside(name)


def names_answer(name: str) -> bool:
    """Whether the name alone makes it the answer: `model_answer` does, and `solved_at` does not."""
    words = set(_words(name))
    is_plain = words <= ANSWER_NAMES | PLAIN_WORDS and words != {"solved"}
    return hints_at_answer(name) and (is_plain or _words(name)[-1] in REPLY_NAMES)


def names_prompt_or_steps(name: str) -> bool:
    return not PROMPT_AND_STEP_NAMES.isdisjoint(_words(name))


def hints_at_reply(name: str) -> bool:
    return hints_at_answer(name) and not REPLY_NAMES.isdisjoint(_words(name))


def names_reply(name: str) -> bool:
    """Whether the name alone makes it a reply: `gpt4_response` and `generated_text` do, but not `response_format`."""
    return names_answer(name) and hints_at_reply(name)


def puzzle_rank(name: str) -> tuple[int, int]:
    """How well a name fits the puzzle, lowest best: `Puzzles`, `puzzle_string`, `grid`, `x`, and last `solution`."""
    words, known = _words(name), PUZZLE_NAMES + GRID_NAMES
    if hints_at_answer(name) or is_aside(name):
        return UNNAMED + 1, 0
    length = len(words) + any(map(str.isdigit, name))
    return min(((known.index(word), length) for word in words if word in known), default=(UNNAMED, 0))


def names_puzzle(name: str) -> bool:
    return puzzle_rank(name)[0] < UNNAMED


def is_just_puzzle_name(name: str) -> bool:
    """Whether the name is just one word that means a puzzle. `easy_puzzle` or `puzzle2` may be one of several."""
    return surely_names_puzzle(name) and puzzle_rank(name)[1] == 1


def surely_names_puzzle(name: str) -> bool:
    return puzzle_rank(name)[0] < len(PUZZLE_NAMES)


def cell_columns(names: list[str]) -> dict[str, list[str]]:
    """Each set of 81 names that differ only in their numbers, such as r1c1 to r9c9, in the order of the cells."""
    if len(names) < 81:
        return {}
    alike = defaultdict(list)
    for name in names:
        alike[re.sub(r"\d+", "#", name.strip())].append(name)
    grids = []
    for shape, found in alike.items():
        if "#" in shape and len(set(found)) in (81, 162):
            grids += [_in_cell_order(found[start : start + 81]) for start in range(0, len(found), 81)]
    lettered = [name for name in names if LETTER_AND_DIGIT.fullmatch(name.strip())]
    if len(set(lettered)) == 81:
        grids.append(lettered)  # the letter may be the row or the column, so only their order tells
    return {f"{cells[0].strip()}..{cells[-1].strip()}": cells for cells in grids}


def _in_cell_order(names: list[str]) -> list[str]:
    """Sort 81 names into the order of the cells.

    With two numbers in a name, the first must be shown to be the row, by its word or by the order of the columns.
    """
    ordered = sorted(names, key=_numbers)
    has_two_numbers = len({tuple(_numbers(name)[:-1]) for name in names}) == 9
    words_before_numbers = re.findall(r"([a-z]+)[\W_]*\d", names[0].lower())
    first_word = words_before_numbers[-2] if len(words_before_numbers) > 1 else ""
    is_row_first = first_word in ROW_WORDS or (first_word not in COLUMN_WORDS and ordered == names)
    if has_two_numbers and not is_row_first:
        raise InputError(f"it is unclear which number in {names[1]!r} is the row; name the columns r1c1 to r9c9")
    return ordered


def _numbers(name: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", name)]
