"""What a title in pasted text says of the next grid: that it is an answer, and which number it has."""

import re
from enum import Enum, auto

NUMBER = r"(?:[a-z]-?)?\d{1,6}(?:[.-]\d{1,3})?"  # such as `12`, `E12` or `1.2`
ANSWER_LABEL = re.compile(
    rf"""\W* (?:\d+\W+)? (?:(?:the|its|my|final)\ )?
        (?:solution|answer|solved) (?:\ grid|\ puzzle|\ board|\ is)?
        (?:\W*(?:no|to|for|of|puzzle|grid))* \W*(?:{NUMBER})?
        (?:\s*\([^()]*\))? \W*""",
    re.IGNORECASE | re.VERBOSE,
)
ANSWER_WORDS = {"solution", "answer", "solved", "completed", "finished", "prediction", "attempt"}
KEY_WORDS = re.compile(r"\b(?:solutions|answers|(?:answer|solution) key)\b|^\W*key\W*$")
# A verdict or a statistic, which is about the grid before it.
VERDICT = re.compile(
    r"\b(?:no|one|more|another|other|of|many|several|multiple|unique|\d+) solutions?\b"
    r"|\b(?:solved|completed|finished) in\b"
)
MOST_WORDS_IN_HEADING = 4
SAVED_PROGRESS = re.compile(r"\s*\[(?:state|pencil ?marks|colou?rs)\]\s*", re.IGNORECASE)  # sections of an .sdk file

NAMED_NUMBER = re.compile(
    rf"(?:\b(?:puzzle|grid|sudoku|quiz|problem|solution|answer|solved|no|nr)|#)(?:[\W_]+|(?=\d))({NUMBER})\b",
    re.IGNORECASE,
)
# As in `12.`, `Easy 12` and `12. Solution`, but not a date or a time.
LEADING_NUMBER = re.compile(rf"\W*(?:[^\W\d]+ )?({NUMBER})\b(?![-.,/:]\d)", re.IGNORECASE)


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
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).lower()  # `solvedBoard` is two words
    if VERDICT.search(text):
        return None
    if KEY_WORDS.search(text):
        return Label.KEY
    words = re.findall(r"[a-z]+", text)
    introduces = len(words) <= MOST_WORDS_IN_HEADING or "here" in words or text.rstrip(" *_`").endswith((":", "="))
    return Label.MENTION if introduces and not ANSWER_WORDS.isdisjoint(words) else None


def number_in(title: str, so_far: str | None) -> str | None:
    """The next grid's number, after one more title. One with a word such as `Puzzle` outweighs a bare one."""
    found = NAMED_NUMBER.search(title)
    if not found and so_far is None:
        found = LEADING_NUMBER.match(title)
    return re.sub(r"(?<!\d)0+(?=\d)", "", found[1].upper()) if found else so_far
