"""Sends each line to the family of layouts that it belongs to."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from sudoku.reading.bulk import Scanner, shape_of
from sudoku.reading.grids import Rows, read_row
from sudoku.reading.lines import COMMENT, grids_in, pair_up, read_cells
from sudoku.reading.lists import START, Document
from sudoku.reading.records import Block, Fault, Record
from sudoku.reading.tables import Table

LONGEST_LINE = 1 << 20  # characters, outside a list
BLOCK_RECORDS = 16_384
WARM_UP = 16  # lines of one record each before the fast path, which needs the kernel, is worth loading

# Colour codes, byte order marks, zero-width spaces and DOS's end-of-file mark.
INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\ufeff\u200b\u2060\x1a]")
COMMENT_LINE = re.compile(r"\s*(?:#(?!\d{1,9}[\s:.),;]\s*\S|N/A|[A-Z/0]{3,5}[!?])|//)")  # not `#12`, nor `#DIV/0!`
FIGURES = re.compile(r"(?<!\S)\d+\.\d+\s+\d|\d:\d\d")  # statistics or times, not a part of a grid
SECTION = re.compile(r"\s*\[(?:(puzzle)|state|solution|pencil ?marks|colou?rs)\]\s*", re.IGNORECASE)


class Reader:
    """Reads one input, a line at a time."""

    def __init__(self) -> None:
        self.rows = Rows()
        self.table: Table | None = None
        self.document: Document | None = None
        self.in_sections = False  # an .sdk file, in which only [Puzzle] holds the puzzle
        self.skipping = 0  # rows left of another section
        self.lone: tuple[Record, bool] | None = None  # a line's only record, and whether comments were cut

    def read(self, line: int, text: str) -> Iterator[Record]:
        self.lone = None
        if not text.isascii() or not text.isprintable():
            text = INVISIBLE.sub("", text).replace("…", "...")
        if self.document:
            if self.document.continues_with(text):
                self.document.add(text)
                if self.document.depth <= 0:
                    yield from self.end()
                return
            yield from self.end()

        if COMMENT_LINE.match(text) or (not text.strip() and text.count("\t") < 8):
            yield from self.rows.add_empty_line()
        elif (section := SECTION.fullmatch(text)) and (self.in_sections or section[1]):
            self.in_sections, self.skipping = True, 0 if section[1] else 9
            yield from self.rows.end()
        elif self.skipping:
            self.skipping -= 1
        else:
            yield from self._read_content(line, text)

    @property
    def is_between_records(self) -> bool:
        in_row = self.table and self.table.unfinished
        return not (in_row or self.document or self.skipping or self.rows.rows or self.rows.doubtful)

    def end(self) -> Iterator[Record]:
        yield from self.table.end() if self.table else ()
        yield from self.rows.end()
        document, self.document = self.document, None
        if document:
            yield from document.records()

    def _read_content(self, line: int, text: str) -> Iterator[Record]:
        records = None if self.table and self.table.unfinished else self._read_list(line, text)
        if records is None and len(text) > LONGEST_LINE:
            records = [Record(line, Fault(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB"))]
        if records is None and self.table:
            records = self.table.read(line, text)
        if records is None:
            records = self._read_line(line, text)
        elif len(records) == 1 and records[0].line == line:
            self.lone = records[0], False
        if records is not None:
            yield from self.rows.end()
            yield from records

    def _read_list(self, line: int, text: str) -> list[Record] | None:
        if not START.match(text):
            return None
        document = Document(line, text)
        if document.depth > 0:
            self.document = document
            return []
        return document.records() or None

    def _read_line(self, line: int, text: str) -> list[Record] | None:
        """The records of a line with whole grids, none for a title, or None for a part of a grid."""
        head = COMMENT.split(text, 1)[0]
        if len(head) == 81 and isinstance(cells := read_cells(head), bytes):
            self.lone = Record(line, cells), True
            return [self.lone[0]]
        if self.rows.add_rule(line, head):
            return None
        row = read_row(head) if len(head) < 300 else None
        if row is not None and (len(row) <= 12 or isinstance(row, Fault) or (" " in row and len(row) <= 40)):
            return None if self.rows.add_row(line, head, row) else []
        if head.count(",") + head.count("\t") + head.count(";") >= 80 and (table := Table(text)).cell_columns:
            self.table = table
            return []
        grids = grids_in(head) or (grids_in(text) if head != text else [])
        if not grids and row and row.strip() and not FIGURES.search(head):
            grids = [read_cells(head if len(head) == 81 else row)]
        if not grids and (table := Table(text)).is_header:
            self.table = table
        records = pair_up(line, grids)
        if len(records) == 1:
            self.lone = records[0], True
        return records


def read_blocks(pieces: Iterable[str], file: str | None = None) -> Iterator[Block]:
    """Read pieces of text that end at a line's end. Each piece's records are yielded before the next is read."""
    reader, scanner, block = Reader(), Scanner(), Block(file)

    def gather(records: Iterable[Record], flush: bool) -> Iterator[Block]:
        nonlocal block
        for record in records:
            block.add(record)
            if len(block) >= BLOCK_RECORDS:
                yield from gather((), flush=True)
        if flush and len(block):
            full, block = block, Block(file)
            yield full

    line, warm_up, shape = 1, WARM_UP, None
    for text in pieces:
        start = 0
        if reader.document and reader.document.takes_all(text):
            start, line = len(text), line + text.count("\n")
        while start < len(text):
            if shape and reader.is_between_records:
                start, count = scanner.take(text, start, shape, line, block)
                line += count
                if start == len(text):
                    break
            end, table = text.index("\n", start), reader.table
            yield from gather(reader.read(line, text[start:end]), flush=False)
            if reader.table is not table:
                shape = None
            if reader.lone and isinstance(reader.lone[0].puzzle, bytes) and (warm_up := warm_up - 1) < 0:
                shape = shape_of(text[start:end], *reader.lone)
            start, line = end + 1, line + 1
        yield from gather((), flush=True)
    yield from gather(reader.end(), flush=True)


def text_blocks(text: str, otherwise: str | None = None) -> Iterator[Block]:
    """Read a string. With `otherwise`, one that holds no puzzle is a malformed record whose fault ends so."""
    blocks = read_blocks([text.replace("\r\n", "\n").replace("\r", "\n") + "\n"])
    first = next(blocks, None) or Block()
    if otherwise is not None and not first:
        fault = read_cells(text.strip())
        first.add(Record(1, Fault(f"{fault if isinstance(fault, Fault) else 'no puzzle found'}{otherwise}")))
    return chain([first], blocks) if first else blocks


def records_of(blocks: Iterable[Block]) -> Iterator[Record]:
    return (block[index] for block in blocks for index in range(len(block)))
