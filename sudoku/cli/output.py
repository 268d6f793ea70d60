"""Where results go: standard output, or a file that is replaced only by a complete run."""

import errno
import os
import re
import stat
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NamedTuple

from sudoku.cli.console import STDOUT, ClosedPipe, Failure, say, status_line, takes_colour
from sudoku.cli.inputs import Input
from sudoku.drafts import replacing
from sudoku.report import Report
from sudoku.words import listed
from sudoku.writing import Format, Style, Writer, writer_for
from sudoku.writing.publishing import Publishing

SUFFIXES = {
    ".csv": Format.CSV,
    ".tsv": Format.TSV,
    ".json": Format.JSON,
    ".jsonl": Format.JSON,
    ".ndjson": Format.JSON,
    ".xlsx": Format.XLSX,
    ".parquet": Format.PARQUET,
}
BINARY = (Format.XLSX, Format.PARQUET)
IMAGES = (".svg", ".png")  # each holds one grid or one step
PICTURES = (".pdf", *IMAGES)
# Anything that we write would mislead under one of these names.
NOT_WRITTEN = re.compile(
    r"\.(?:gz|bz2|xz|zst|zip|7z|rar|tar|tgz|np[yz]|xls[mb]?|od[st]|numbers|docx?|pptx?|rtf|epub|e?ps|tex|html?|xml|ya?ml"
    r"|toml|ipuz|pkl|pickle|pt|h5|hdf5|mat|rds|feather|arrow|avro|orc|sqlite3?|db|jpe?g|gif|bmp|webp|tiff?|hei[cf]|avif)"
)


class Destination(NamedTuple):
    path: str | None = None  # None for standard output
    format: Format | None = None  # None if it is left to the default
    picture: str | None = None  # in place of a format, one of PICTURES
    publishing: Publishing = Publishing()

    def published(self, publishing: Publishing) -> "Destination":
        """With `--title`, `--author` and `--with-solution`, which are refused where they would do nothing."""
        if self.format is not Format.LINK:
            if publishing.with_solution:
                raise Failure("--with-solution goes with --format link")
            if publishing != Publishing() and not self.picture:
                raise Failure("--title and --author go with --format link, or with a picture")
        return self._replace(publishing=publishing)


def destination(path: str | None, asked: Format | None, pictures: Collection[str] = ()) -> Destination:
    """What `-o` and `--format` come to. Call this before any work, since it refuses a suffix that would mislead."""
    suffix = os.path.splitext(path or "")[1].lower()
    if suffix in pictures and not asked:
        return Destination(path, None, suffix)
    if suffix in PICTURES and suffix not in pictures:
        advice = f"one grid can be {listed(pictures, 'or')}, and " if pictures else ""
        raise Failure(f"this command cannot write {suffix} here; {advice}for a PDF of puzzles, use `sudoku print`")
    if NOT_WRITTEN.fullmatch(suffix):
        raise Failure(f"cannot write {suffix} files; the suffixes are {listed(['.txt', *SUFFIXES, *pictures])}")
    implied = SUFFIXES.get(suffix)
    is_binary = suffix in pictures or implied in BINARY or (asked in BINARY and (implied or suffix == ".txt"))
    if asked and asked != implied and is_binary:
        raise Failure(f"--format {asked} does not go into a {suffix} file")
    return Destination(None if path == "-" else path, asked or implied)


class Output:
    writer: Writer
    format: Format

    def __init__(self, file: BinaryIO, where: Destination, replaces: bool, inputs: Collection[Input]) -> None:
        self.file, self.asked, self.picture, self.replaces = file, where.format, where.picture, replaces
        self.publishing = where.publishing
        self.is_terminal = file.isatty()
        self.has_started = False
        self._listing = None
        if self.is_terminal and not self.asked:
            from sudoku.cli.listing import Listing

            self._listing = Listing(has_one_input=sum(source.scope is not None for source in inputs) == 1)

    def start(self, single: bool) -> None:
        """Settle the format, now that it is known whether there is one record."""
        self.format = self.asked or (Format.GRID if single and self.is_terminal else Format.LINE)
        if self.is_terminal and self.format in BINARY:
            raise Failure(f"{self.format} is not text; write it to a file with -o")
        style = Style(self.is_terminal, takes_colour(self.file.fileno()), single, self.publishing)
        self.writer = writer_for(self.picture or self.format, self.file, style)
        self.has_started = True

    def write_report(self, report: Report) -> None:
        if self.is_terminal:
            status_line.erase()
        if self._listing and self.format is Format.LINE and self._listing.takes(report):
            self.writer.write_lines(self._listing.lines(report, self.file.fileno()))
            report.is_listed = True
        else:
            self.writer.write(report)
        self.file.flush()

    def write(self, text: str) -> None:
        self.file.write(text.encode())
        self.file.flush()


@contextmanager
def open_output(where: Destination = Destination(), inputs: Collection[Input] = ()) -> Iterator[Output]:  # noqa: B008
    path = where.path
    name = "standard output" if path is None else path
    try:
        existing = None
        with suppress(FileNotFoundError):
            existing = os.stat(STDOUT if path is None else path)
        if existing and any((found := source.stat()) and os.path.samestat(found, existing) for source in inputs):
            raise Failure(f"{name} is also an input; write the results to another file")
        # /dev/stdout may lead to a regular file, which is not ours to replace.
        is_stream = path is None or path.startswith(("/dev/std", "/dev/fd/", "/proc/"))
        is_stream |= existing is not None and not stat.S_ISREG(existing.st_mode)
        with _stream(path) if is_stream else replacing(name) as file:
            output = Output(file, where, replaces=not is_stream, inputs=inputs)
            yield output
            if output.has_started:
                output.writer.close()
        if output.has_started:
            for remark in output.writer.remarks.values():
                say(remark)
    except OSError as error:
        # Windows has no SIGPIPE, and gives either of these for a pipe whose reader has gone.
        if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32" and path is None):
            raise ClosedPipe from None
        raise Failure(f"cannot write {name}: {error.strerror}") from None


def _stream(path: str | None) -> BinaryIO:
    return open(STDOUT, "wb", closefd=False) if path is None else open(path, "ab")
