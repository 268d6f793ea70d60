"""Where puzzles come from: a file, standard input or the argument itself."""

import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import FileIO
from itertools import chain, islice, pairwise

from sudoku.batch import Batch
from sudoku.cli.console import STDERR, STDIN, Failure, say
from sudoku.grid import InputError
from sudoku.questions.scope import Scope, admit, without_unread_entries
from sudoku.reading import (
    CHUNK,
    LINK,
    NO_PUZZLE_IN_LINK,
    ONE_PUZZLE,
    Options,
    Skipped,
    only_record,
    picked_record,
    read_folder,
    read_stream,
    read_text,
)

LONGEST_PATH_ALONE = 50  # characters; a shorter argument that looks like a path is taken for nothing else
# A suffix, or a folder's name beside a slash.
LOOKS_LIKE_PATH = re.compile(
    r"\.[a-wyzA-WYZ]\w{0,9}$|\.x(z|lsx?)$|^\.{0,2}/|^~|[a-wyzA-WYZ]\w*[/\\]|[/\\]\w*[a-wyzA-WYZ]"
)


class Input:
    """`scope` is what the command can honour. It is None for an input of answers, which are only checked."""

    def __init__(
        self, argument: str | None, scope: Scope | None, *, files_only: bool = False, quiet: bool = False
    ) -> None:
        self.argument, self.scope, self.files_only = argument or "", scope, files_only
        self.is_stdin = argument in (None, "-")
        self.is_text = not (files_only or self.is_stdin or os.path.lexists(self.argument)) and self._is_grid()
        self.file = None if self.is_stdin or self.is_text else self.argument
        self.name = "<stdin>" if self.is_stdin else self.argument
        self.is_typed = self.is_stdin and os.isatty(STDIN) and not files_only
        self.quiet = quiet  # whether progress through a picture's pages is hidden
        self.bytes_read = 0
        self.skipped = Skipped()
        self._begun: Iterator[Batch] | None = None  # the batches, if some have been looked at

    def _is_grid(self) -> bool:
        if "\n" in self.argument or not LOOKS_LIKE_PATH.search(self.argument):
            return True
        return self.holds_grid()  # a link, rows joined by slashes, or a puzzle with a letter in it

    def holds_grid(self) -> bool:
        from sudoku.reading.snippets import holds_grid, opens_variant

        return opens_variant(self.argument) or (len(self.argument) > LONGEST_PATH_ALONE and holds_grid(self.argument))

    def place(self, batch: Batch, index: int = 0) -> str:
        """The start of a message about a record."""
        return "" if self.is_text or self.is_typed else f"{batch.place(index, self.name)}: "

    def stat(self) -> os.stat_result | None:
        """The regular file behind this input, if there is one."""
        with suppress(OSError):
            if not self.is_text and stat.S_ISREG((found := os.stat(self.file or STDIN)).st_mode):
                return found
        return None

    def batches(self, options: Options, opened: Callable[[], None] = lambda: None) -> Iterator[Batch]:
        """At least one batch, or a Failure. `opened` is called once there is a file to read."""
        options = options._replace(rules=self.scope.added_rules if self.scope else None)
        return self._begun or map(self._admitted, self._picked(self._batches(options, opened), options.pick))

    def _picked(self, batches: Iterator[Batch], number: int | None) -> Iterator[Batch]:
        try:
            return batches if number is None else iter([picked_record(batches, number)])
        except InputError as error:
            raise Failure(error) from None

    def _admitted(self, batch: Batch) -> Batch:
        return admit(batch, self.scope, self.skipped.remark) if self.scope else without_unread_entries(batch)

    def sole_record(self, options: Options) -> Batch | None:
        """The record, if there is just one. Otherwise `batches` goes on from the start."""
        batches = self.batches(options._replace(wants_one=True))
        first = list(islice(batches, 1))
        first += islice(batches, int(len(first[0]) == 1))
        self._begun = chain(first, batches)
        return first[0] if sum(map(len, first)) == 1 else None

    def _batches(self, options: Options, opened: Callable[[], None]) -> Iterator[Batch]:
        try:
            if self.is_text:
                yield from read_text(self.argument, options, self.skipped, "; nor is there a file of that name")
            elif self.is_typed:
                from sudoku.cli.prompt import ask_for_puzzle

                if not (text := ask_for_puzzle()).strip():
                    raise InputError("empty, so there is no puzzle to read")
                batches = list(read_text(text, options, self.skipped))
                if text.count("\n") > 1 and sum(map(len, batches)) == 1 and not batches[0].faults:
                    say(f"To use it again: {batches[0].puzzle(0).as_text()}")
                yield from batches
            else:
                found = False
                for batch in self._read_file(options, opened):
                    found = True
                    yield batch
                if not found:
                    raise InputError("no puzzle found" if self.bytes_read else "empty, so there is no puzzle to read")
        except InputError as error:
            raise Failure(str(error) if self.is_text else f"{self.name}: {error}") from None

    def tell_skipped(self, *, quiet: bool = False) -> None:
        lines = self.skipped.remarks + ([] if quiet else self.skipped.summary())
        for line in lines:
            say(line if self.is_text else f"{self.name}: {line}")

    def only_record(self, advice: str, options: Options = ONE_PUZZLE) -> Batch:
        try:
            return only_record(self.batches(options._replace(wants_one=True)), advice)
        except InputError as error:
            raise Failure(error) from None

    def _read_file(self, options: Options, opened: Callable[[], None]) -> Iterator[Batch]:
        try:
            if self.file and os.path.isdir(self.file):
                opened()
                yield from read_folder(self.file, options, self.skipped)
                return
            # `open`, unlike `os.read`, reads a Windows console as Unicode.
            with open(STDIN if self.is_stdin else self.argument, "rb", buffering=0, closefd=not self.is_stdin) as file:
                opened()
                if file.isatty():
                    from sudoku.cli.prompt import end_of_input_keys

                    say(f"Waiting for puzzles: type or paste them, then press {end_of_input_keys()}.")
                _widen_pipe(file.fileno())
                if os.isatty(STDERR):
                    from sudoku.cli.doubts import TerminalViewer

                    may_ask = not self.files_only and not self.is_stdin and os.isatty(STDIN)
                    options = options._replace(viewer=TerminalViewer(self.name, self.scope, may_ask, self.quiet))
                whole = None if self.is_stdin else file
                yield from read_stream(lambda size: self._read(file, size), options, self.skipped, self.file, whole)
        except OSError as error:
            raise Failure(f"{self.name}: {self._why_unread(error)}") from None

    def _why_unread(self, error: OSError) -> str:
        is_link = LINK.match(self.argument) is not None
        is_no_file = error.errno in (errno.ENOENT, errno.ENAMETOOLONG) or (is_link and error.errno == errno.EINVAL)
        if is_no_file and self.holds_grid():
            return f"{'this is a link, and no file' if is_link else error.strerror}; for a puzzle, use `sudoku solve`"
        return NO_PUZZLE_IN_LINK if is_no_file and is_link else str(error.strerror)

    def _read(self, file: FileIO, size: int) -> bytes:
        chunk: bytes | None = file.read(size)
        if chunk is None:
            raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        self.bytes_read += len(chunk)
        return chunk


def check_rules_are_joined(inputs: list[Input]) -> None:
    """Among several puzzles, a rule that the shell has split from its grid would be judged as a puzzle of its own."""
    for before, source in pairwise(inputs):
        if before.is_text and source.is_text and source.argument.startswith("@") and "@" not in before.argument:
            raise Failure("put a grid and its rules in one pair of quotes")


def check_apart(answer: Input, puzzles: list[Input]) -> None:
    if answer.is_stdin and any(source.is_stdin for source in puzzles):
        raise Failure("the puzzle and --answer cannot both come from standard input")


def share_read(inputs: list[Input]) -> Callable[[], float | None]:
    """A gauge of how much of these inputs has been read, if their sizes are known and worth a gauge."""
    sizes = [found.st_size if (found := source.stat()) else 0 for source in inputs]
    is_known = all(sizes) and sum(sizes) > 10 * CHUNK
    return lambda: min(1, sum(source.bytes_read for source in inputs) / sum(sizes)) if is_known else None


def _widen_pipe(descriptor: int) -> None:
    """Let a pipe deliver blocks large enough to keep every core busy."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, CHUNK)
