"""The part of a model's reply that it gives as its answer, apart from the working that led there.

Three cuts are made in turn: to the last turn of the assistant, to what it says outside its thinking, and to what
follows the last mark of an answer. Whatever is cut away cannot make a reply right.
"""

import re

from sudoku.batch import Fault, Reading
from sudoku.reading.grids.values import required_grid

ROLE_KEYS = ("role", "from")
ASSISTANT_ROLES = ("assistant", "gpt", "model", "bot")
OF_THINKING = re.compile("reason|think|thought", re.IGNORECASE)  # in a message's key, or the type of a part of it
START_OF_THINKING = re.compile(r"<think(?:ing)?>|\[THINK\]|<\|channel\|>analysis", re.IGNORECASE)
END_OF_THINKING = re.compile(r"</think(?:ing)?>|\[/THINK\]|<\|channel\|>final", re.IGNORECASE)
ANSWER_MARK = re.compile(
    r"""<(?:final_)?(?:answer|solution)>
      | \\boxed\{
      | \bfinal(?:\ (?:answer|solution|grid))?\**:\**
      # Hashes open a heading, unless they stand before a row of cells, alone on their line, or on the last line.
      | (?<!\#) \#{3,} (?=\s(?:\W{0,4}\d){9})
      | (?<!\#) \#{4} (?=[ \t]*\r?\n | \s[^\n]{0,200}\s{0,9}\Z)""",
    re.IGNORECASE | re.VERBOSE,
)
END_OF_ANSWER = re.compile(r"</(?:final_)?(?:answer|solution)>", re.IGNORECASE)
END_OF_BOX = re.compile(r"(?<=\d)\}(?=[ $\\\].]*$)", re.MULTILINE)
DIGIT = re.compile(r"\d")


def grid_of_reply(value: object) -> Reading:
    """The grid of a value that should be an answer."""
    answer = _final_part(value)
    grid = required_grid(answer, "it")
    if isinstance(grid, Fault) and type(answer) is str and not DIGIT.search(answer):
        return Fault("it has no digits" if answer == value else "its final answer has no digits")
    return grid


def _final_part(value: object) -> object:
    if type(value) is str:
        return value if len(value) == 81 and value.isdigit() else _after_last_mark(_outside_thinking(value))
    if isinstance(value, dict):
        return {key: _final_part(inner) for key, inner in value.items() if not OF_THINKING.search(str(key))}
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        if any(_role_of(item) for item in value):
            value = [item for item in value if _role_of(item) in ASSISTANT_ROLES][-1:]
        return [_final_part(item) for item in value if not OF_THINKING.search(str(item.get("type")))]
    return value


def _role_of(message: dict[str, object]) -> str:
    return next((str(message[key]).lower() for key in ROLE_KEYS if message.get(key)), "")


def _outside_thinking(text: str) -> str:
    """A reply that was cut short may end while it is still thinking."""
    return START_OF_THINKING.split(END_OF_THINKING.split(text)[-1], maxsplit=1)[0]


def _after_last_mark(text: str) -> str:
    *earlier, last = ANSWER_MARK.split(text)
    if not earlier:
        return text
    return END_OF_BOX.sub("\n", END_OF_ANSWER.split(last, maxsplit=1)[0])
