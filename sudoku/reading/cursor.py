"""Numbered lines, with a way to look ahead. How the text arrived cannot be seen through this."""

from collections import deque
from collections.abc import Iterator

from sudoku.batch import InputError


class Lines:
    def __init__(self, pieces: Iterator[str]) -> None:
        self.text, self.position = "", 0  # the current piece, and where its next line starts
        self.number = 0  # of the last line taken
        self._pieces = pieces
        self._waiting: deque[str] = deque()
        self._error: InputError | None = None

    @property
    def is_drained(self) -> bool:
        """Whether the current piece is used up, so that the next line may have to be waited for."""
        return self.position == len(self.text)

    def has_more(self) -> bool:
        """Wait for another line. An error in reading is raised only here, after all the lines before it."""
        if self.position < len(self.text):
            return True
        if self._waiting or self._load():
            self.text, self.position = self._waiting.popleft(), 0
            return True
        if self._error:
            raise self._error
        return False

    def take(self) -> str:
        if self.position == len(self.text):
            self.has_more()
        start, end = self.position, self.text.index("\n", self.position)
        self.position = end + 1
        self.number += 1
        return self.text[start:end]

    def drop(self, count: int) -> None:
        for _ in range(count):
            self.take()

    def ahead(self) -> Iterator[str]:
        """The lines to come, without taking them."""
        text, start, piece = self.text, self.position, 0
        while True:
            while start < len(text):
                end = text.index("\n", start)
                yield text[start:end]
                start = end + 1
            if piece == len(self._waiting) and not self._load():
                return
            text, start, piece = self._waiting[piece], 0, piece + 1

    def _load(self) -> bool:
        try:
            self._waiting.append(next(self._pieces))
            return True
        except InputError as error:
            self._error = error
        except StopIteration:
            pass
        return False
