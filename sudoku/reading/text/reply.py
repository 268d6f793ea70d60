"""A text that is all one reply, as `--answer` may be for one puzzle."""

import re
from itertools import islice

from sudoku.batch import Record
from sudoku.reading.collector import Collector, Held
from sudoku.reading.leftovers import WORD
from sudoku.reading.source import Lines
from sudoku.reading.tables.replies import grids_of_reply

MOST_LINES = 10_000  # that are looked at for words
COMMENT = re.compile(r"(?<!\S)(?:#(?!#)|//).*")
TAG = re.compile(r"</?\w+>|\\boxed")
OPENS_CHAT = re.compile(r'\s*\[\s*\{(?s:.*?)"(?:role|from)"')


def has_words(lines: Lines) -> bool:
    """Whether there is more to a text than grids, titles of one word and comments."""
    texts = (COMMENT.sub("", text) for text in islice(lines.ahead(), MOST_LINES))
    return any(len({word[0] for word in WORD.finditer(text)}) > 1 or TAG.search(text) for text in texts)


def opens_chat(lines: Lines) -> bool:
    return OPENS_CHAT.match("\n".join(islice(lines.ahead(), 5))) is not None


class ReplyParser:
    held = Held.NONE

    def __init__(self, lines: Lines, collector: Collector) -> None:
        self.lines, self.collector = lines, collector
        self.pieces: list[str] = []

    def step(self) -> None:
        self.pieces.append(self.lines.take_piece())

    def finish(self) -> None:
        self.collector.add(Record(1, grids_of_reply("".join(self.pieces), self.collector.options.answer_pattern)))
