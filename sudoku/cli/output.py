"""Where results go: standard output, or a file that is replaced only by a complete run."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from sudoku.cli import drafts
from sudoku.cli.console import STDOUT, Failure, status_line
from sudoku.cli.inputs import Input
from sudoku.writing import Format, Writer


class Output:
    def __init__(self, file: BinaryIO, replaces: bool) -> None:
        self.file, self.replaces = file, replaces
        self.is_terminal = file.isatty()
        self.colour = self.is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

    def writer(self, command: str, format: Format | None, single: bool) -> Writer:
        return Writer(command, self.format(format, single), self.colour, single)

    def format(self, asked: Format | None, single: bool) -> Format:
        return asked or (Format.GRID if single and self.is_terminal else Format.LINE)

    def write(self, text: str | bytes | bytearray) -> None:
        if self.is_terminal:
            status_line.erase()
        self.file.write(text.encode() if isinstance(text, str) else text)
        self.file.flush()


@contextmanager
def open_output(path: str | None = None, inputs: Iterable[Input] = ()) -> Iterator[Output]:
    path = None if path == "-" else path
    name = "standard output" if path is None else path
    try:
        existing = None
        with suppress(FileNotFoundError):
            existing = os.stat(STDOUT if path is None else path)
        if existing and any((found := source.stat()) and os.path.samestat(found, existing) for source in inputs):
            raise Failure(f"{name} is also an input; write the results to another file")
        # /dev/stdout may lead to a regular file, which is not ours to replace.
        is_stream = existing and (
            not stat.S_ISREG(existing.st_mode) or str(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
        )
        if path is None or is_stream:
            with open(STDOUT, "wb", closefd=False) if path is None else open(path, "ab") as file:
                yield Output(file, replaces=False)
        else:
            with _replacing(path, existing) as file:
                yield Output(file, replaces=True)
    except OSError as error:
        raise Failure(f"cannot write {name}: {error.strerror}") from None


@contextmanager
def _replacing(path: str, existing: os.stat_result | None) -> Iterator[BinaryIO]:
    target = os.path.realpath(path)  # so that a symbolic link stays one
    if not os.path.basename(path):
        raise OSError(errno.ENOENT, "that is not a file's name")
    if existing and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = os.path.join(os.path.dirname(target), f".sudoku-{os.urandom(6).hex()}.tmp")
    drafts.add(draft)
    with open(draft, "xb") as file:
        if existing:
            os.chmod(draft, stat.S_IMODE(existing.st_mode))
        yield file
    os.replace(draft, target)
