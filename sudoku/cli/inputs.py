"""Where puzzles come from: a file, standard input or the argument itself."""

import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from sudoku.cli.console import STDIN, Failure, say
from sudoku.reading import Block, Fault, InputError, Record, decode, read_blocks, records_of, text_blocks
from sudoku.reading.lines import DROP_CELLS

CHUNK = 1 << 20
# A suffix, or a folder's name beside a slash.
LOOKS_LIKE_PATH = re.compile(r"\.[a-wyzA-WYZ]\w{0,9}$|\.xlsx?$|^\.{0,2}/|^~|[a-wyzA-WYZ]\w*[/\\]|[/\\]\w*[a-wyzA-WYZ]")


class Input:
    def __init__(self, argument: str | None, *, text_allowed: bool = True) -> None:
        self.is_stdin = argument in (None, "-")
        self.argument = argument or ""
        self.is_text = text_allowed and not self.is_stdin and not os.path.lexists(self.argument) and self._is_grid()
        self.file = None if self.is_stdin or self.is_text else self.argument
        self.name = "<stdin>" if self.is_stdin else self.argument
        self.bytes_read = 0

    def _is_grid(self) -> bool:
        text = self.argument
        if "\n" in text or not LOOKS_LIKE_PATH.search(text):
            return True
        # A link, rows joined by slashes, or a puzzle with a letter in it.
        return len(text) - len(text.translate(DROP_CELLS)) > 40 and any(text_blocks(text))

    def place(self, line: int) -> str:
        return "" if self.is_text else f"{self.name}:{line}: "

    def stat(self) -> os.stat_result | None:
        """The regular file behind this input, if there is one."""
        with suppress(OSError):
            if not self.is_text and stat.S_ISREG((found := os.stat(self.file or STDIN)).st_mode):
                return found
        return None

    def blocks(self, chunk: int = CHUNK) -> Iterator[Block]:
        """At least one block, or a Failure."""
        try:
            if self.is_text:
                blocks = text_blocks(self.argument, otherwise="; nor is there a file of that name")
            else:
                blocks = read_blocks(decode(self._chunks(chunk)), self.file)
            if not (first := next(blocks, None)):
                raise InputError("no puzzle found" if self.bytes_read else "empty, so there is no puzzle to read")
            yield first
            yield from blocks
        except InputError as error:
            raise Failure(str(error) if self.is_text else f"{self.name}: {error}") from None

    def only_record(self, advice: str) -> Record:
        # In pieces too small to start the fast path, so that an error never waits for the compiler.
        first, *more = islice(records_of(self.blocks(1024)), 2)
        # Each line of a grid of another size is malformed, and for the one cause.
        if more and not (isinstance(first.puzzle, Fault) and first.puzzle == more[0].puzzle):
            raise Failure(f"the input holds more than one puzzle; {advice}")
        return first

    def _chunks(self, size: int) -> Iterator[bytes]:
        try:
            with open(STDIN if self.is_stdin else self.argument, "rb", buffering=0, closefd=not self.is_stdin) as file:
                if file.isatty():
                    say("Waiting for a puzzle: type or paste it, then press Enter and Ctrl-D.")
                _widen_pipe(file.fileno())
                while chunk := os.read(file.fileno(), size):
                    self.bytes_read += len(chunk)
                    yield chunk
        except OSError as error:
            is_puzzle = isinstance(error, FileNotFoundError) and any(text_blocks(self.argument))
            raise Failure(f"{self.name}: {error.strerror}{'; for a puzzle, use `sudoku solve`' * is_puzzle}") from None


def share_read(inputs: list[Input]) -> Callable[[], float | None]:
    """A gauge of how much of these inputs has been read, if their sizes are known."""
    sizes = [found.st_size if (found := source.stat()) else 0 for source in inputs]
    return lambda: min(1, sum(source.bytes_read for source in inputs) / sum(sizes)) if all(sizes) else None


def _widen_pipe(descriptor: int) -> None:
    """Let a pipe deliver blocks large enough to keep every core busy."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, CHUNK)
