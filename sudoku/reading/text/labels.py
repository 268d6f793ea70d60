"""What a title in pasted text says of the next grid: that it is an answer, and which number it has."""

import re
from enum import Enum, auto

ANSWER_LABEL = re.compile(
    r"""\W* (?:\d+\W+)? (?:(?:the|its|my|final)\ )?
        (?:solution|answer|solved) (?:\ grid|\ puzzle|\ board|\ is)?
        (?:\W*(?:no|to|for|of|puzzle|grid))* \W*(?:\d{1,6})?
        (?:\s*\([^()]*\))? \W*""",
    re.IGNORECASE | re.VERBOSE,
)
ANSWER_WORDS = {"solution", "answer", "solved", "prediction", "attempt"}
KEY_WORDS = re.compile(r"\b(?:solutions|answers|(?:answer|solution) key)\b")
# A verdict or a statistic, which is about the grid before it.
VERDICT = re.compile(r"\b(?:no|one|another|other|of|many|several|multiple|unique|\d+) solutions?\b|\bsolved in\b")
MOST_WORDS_IN_HEADING = 4
SAVED_PROGRESS = re.compile(r"\s*\[(?:state|pencil ?marks|colou?rs)\]\s*", re.IGNORECASE)  # sections of an .sdk file

NAMED_NUMBER = re.compile(
    r"(?:\b(?:puzzle|grid|sudoku|quiz|problem|solution|answer|solved|no|nr)|#)[\W_]*(\d{1,6})\b", re.IGNORECASE
)
LEADING_NUMBER = re.compile(r"\W*(?:[^\W\d]+ )?(\d{1,6})\b(?![-.,/:]\d)")  # as in `12.`, `Easy 12` and `12. Solution`


class Label(Enum):
    ANSWER = auto()  # `Solution:`
    MENTION = auto()  # `Here is what the model gave as its answer:`
    KEY = auto()  # `Solutions`, above those of several puzzles
    PROGRESS = auto()  # `[State]`


def label_of(title: str) -> Label | None:
    if ANSWER_LABEL.fullmatch(title):
        return Label.ANSWER
    if SAVED_PROGRESS.fullmatch(title):
        return Label.PROGRESS
    text = title.lower()
    words = re.findall(r"[a-z]+", text)
    introduces = len(words) <= MOST_WORDS_IN_HEADING or "here" in words or text.rstrip(" *_`").endswith(":")
    if not introduces or VERDICT.search(text):
        return None
    if KEY_WORDS.search(text):
        return Label.KEY
    return None if ANSWER_WORDS.isdisjoint(words) else Label.MENTION


def number_in(title: str, so_far: int | None) -> int | None:
    """The next grid's number, after one more title. One with a word such as `Puzzle` outweighs a bare one."""
    if named := NAMED_NUMBER.search(title):
        return int(named[1])
    if so_far is None and (leading := LEADING_NUMBER.match(title)):
        return int(leading[1])
    return so_far
