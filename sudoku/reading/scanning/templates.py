"""Templates for the scanner: the text of a record that has been read, with holes for what may differ in the next.

Whatever stands between a grid's cells is literal text, so one routine reads nested
lists, 81 columns and boxed rows alike. `kernel/search/job.py` lists the kinds of hole.
"""

import json
import re
from typing import Any, NamedTuple

from sudoku.cargo import Header
from sudoku.kernel.search import job
from sudoku.puzzle import Puzzle
from sudoku.reading.collector import Collector
from sudoku.reading.grids.chats import is_chat
from sudoku.reading.grids.declared import could_hold_rules, is_key_of_rules, objects_in
from sudoku.reading.grids.line import LineKind, classify
from sudoku.reading.grids.values import grid_of
from sudoku.reading.source import with_line_feeds
from sudoku.reading.tables.samples import Fields, Path
from sudoku.reading.tables.table import Table

TEXT_HEADER = Header({"text": "text"}, (("text",),))  # under `--keep`, a whole line is the one column
BLANKS_IN_TEXT = ("0", ".", "null", "None")
BLANK_WORDS = (*BLANKS_IN_TEXT, "nan", "NA", "0.0", "")  # in a table
PUNCTUATION = re.compile(r"""[][(){},;|+/"'\s-]*""")
TITLE = re.compile(r"(?:Grid|Puzzle|Sudoku|#)[ #:]*(\d{1,6})\W*", re.IGNORECASE)
ANSWER = 81  # what is added to a cell's number in a hole for the answer
QUOTED_CELLS = 83  # characters
VARYING = 0
MOST_LINE_ENDS_IN_FIELD = 127


class Template(NamedTuple):
    pattern: bytes
    has_answer: bool
    header: Header | None
    lines: int = 1  # that each record takes, or VARYING
    start: int = 0  # the line on which the grid starts, from 0
    titles: tuple[int, ...] = ()  # the lines that are skipped


WORDS = Template(b"", True, TEXT_HEADER)  # for a line of short words, with a grid of 81 characters among them


def _cell_hole(cell: int, blank: str) -> bytes:
    if len(blank) == 1:
        return bytes([job.CELL, cell, ord(blank)])
    return bytes([job.WORDED_CELL, cell, len(blank)]) + blank.encode()


def _shape(text: str, grid: object, first: int) -> bytes | None:
    """`text` with a hole for each cell, if it is the 81 cells of `grid` in order with only punctuation between them."""
    for blank in BLANKS_IN_TEXT:
        parts = re.split(rf"([1-9]|{re.escape(blank)})", text)
        between, cells = parts[::2], bytes(0 if cell == blank else int(cell) for cell in parts[1::2])
        if Puzzle(cells) == grid and text.isascii() and all(map(PUNCTUATION.fullmatch, between)):
            holes = [_cell_hole(first + cell, blank) for cell in range(81)]
            return b"".join(part.encode() + hole for part, hole in zip(between, [*holes, b""], strict=True))
    return None


def of_passage(passage: str, puzzle: Puzzle, collector: Collector) -> Template | None:
    """From the pasted lines between the end of one record and the end of the next."""
    texts = passage.replace("\r", "").split("\n")[:-1]
    if len(texts) == 1 and re.search(r"[\w.*-]{81}", passage):
        return WORDS
    kinds = [classify(text).kind for text in texts]
    titles = [number for number, text in enumerate(texts) if TITLE.fullmatch(text)]
    body = "".join("\f\n" if number in titles else text + "\n" for number, text in enumerate(texts))
    pattern = _shape(body, puzzle, 0)
    has_triads = len(texts) == 1 and re.search(r"\b\d{3}\b", passage)  # which the parser may find to be triples
    if (
        not pattern
        or has_triads
        or collector.options.keep
        or "\f" in passage
        or kinds.count(LineKind.ROW) not in (0, 9)
    ):
        return None
    for number in titles:
        before, after = re.split(r"\d+", texts[number])
        pattern = pattern.replace(b"\f\n", before.encode() + bytes([job.NUMBER]) + after.encode() + b"\n", 1)
    start = next(number for number, text in enumerate(body.split("\n")) if re.search(r"[\d.[]", text))
    return Template(pattern + bytes([job.END]), False, None, len(texts), start, tuple(titles))


def _holes(table: Table, row: Fields) -> dict[Path, int | bytes]:
    """For each path that holds a grid, 0 or ANSWER; and for each that holds one cell, its hole."""
    holes: dict[Path, int | bytes] = {}
    values = table.puzzle.value(row)
    texts = (
        [value if isinstance(value, str) else json.dumps(value) for value in values] if isinstance(values, list) else []
    )
    blank = next((text for text in texts if text in BLANK_WORDS), "0")
    for field, first in ((table.puzzle, 0), (table.answer, ANSWER)):
        for cell, path in enumerate(field.paths if field else ()):
            holes[path] = _cell_hole(first + cell, blank) if field and len(field.paths) > 1 else first
    return holes


def _of_row(table: Table, parts: list[bytes | None], used_all: bool) -> Template | None:
    if None in parts or not used_all or table.answer_pattern:
        return None
    return Template(b"".join(filter(None, parts)) + b"\n" + bytes([job.END]), bool(table.answer), table.header)


def _limit(table: Table, key: str) -> int:
    """The length from which a value of cargo is left to the parser, or 0 if none is."""
    if any(key == path[0] for path in table.further):
        return job.LONGEST_WORD + 1
    return 81 if table.may_affect_record(key) else 0


def _one_of(texts: list[str]) -> bytes:
    """A hole for any of these texts. The longest come first, since the first that fits is taken."""
    usable = {text for text in texts if text.isascii() and text.isprintable() and len(text) < job.LONGEST_CHOICE}
    choices = [(len(text) + 1).to_bytes(2, "little") + text.encode() for text in sorted(usable, key=len, reverse=True)]
    return bytes([job.ONE_OF]) + b"".join(choices) + bytes(2)


def _spellings(value: object, delimiter: str) -> list[str]:
    """The ways in which a field of a delimited table may be written."""
    if not isinstance(value, str):
        return []
    quoted = '"' + value.replace('"', '""') + '"'
    return [quoted] if delimiter in value or '"' in value or "\n" in value else [value, quoted]


def of_delimited_row(table: Table, row: dict[str, str], delimiter: str, most_lines: int) -> Template | None:
    """A row may take up to `most_lines`."""
    holes, parts = _holes(table, row), list[bytes | None]()
    line_ends = min((most_lines - 1) // len(row), MOST_LINE_ENDS_IN_FIELD)
    for key, value in row.items():
        hole = holes.get((key,))
        if hole is None and (key,) in table.declarations.harmless:
            hole = _one_of(
                [text for harmless in table.declarations.harmless[key,] for text in _spellings(harmless, delimiter)]
            )
        elif hole is None:
            hole = bytes([job.FIELD, ord(delimiter), _limit(table, key), line_ends])
        elif isinstance(hole, int) and len(value.strip(" ")) == 81:
            hole = bytes([job.GRID, hole])
        elif isinstance(hole, int):
            hole = _shape(_spellings(with_line_feeds(value), delimiter)[0], grid_of(value), hole)
        parts += [delimiter.encode(), hole]
    template = _of_row(table, parts[1:], True)
    return template._replace(lines=VARYING) if template and most_lines > 1 else template


def of_json_row(table: Table, written: dict[str, Any], text: str, added: dict[str, str] | None) -> Template | None:
    """With `added`, the table's row is the object's `input`, and those of its other members under their new keys."""
    row = written if added is None else written["input"] | {key: written[outer] for outer, key in added.items()}
    comma, colon = (", ", ": ") if '": ' in text else (",", ":")
    holes, parts = _holes(table, row), list[bytes | None]()

    def add(value: Any, path: Path) -> None:
        hole = holes.pop(path, None)
        if isinstance(hole, bytes):
            parts.append(hole)
        elif hole is not None and isinstance(value, str) and len(value) == 81:
            parts.append(bytes([job.QUOTED_GRID, hole]))
        elif hole is not None:
            parts.append(_shape(json.dumps(value, separators=(comma, colon)), grid_of(value), hole))
        elif isinstance(value, dict):
            parts.append(b"{")
            for number, (key, inner) in enumerate(value.items()):
                parts.append(f"{comma if number else ''}{json.dumps(key)}{colon}".encode())
                if value is not written or added is None:
                    add(inner, (*path, key))
                elif key == "input" or key in added:
                    add(inner, (added[key],) if key in added else ())
                else:  # it is left out of the row, unless it is long enough to be a puzzle with rules
                    parts.append(bytes([job.JSON_VALUE, QUOTED_CELLS + 1 if key == "puzzle" else 0, False]))
            parts.append(b"}")
        elif not table.declarations.are_settled and (
            any(map(is_key_of_rules, path)) or could_hold_rules(path[-1], value)
        ):
            harmless = table.declarations.harmless.get(path) or [value]
            parts.append(_one_of([json.dumps(one, separators=(comma, colon)) for one in harmless]))
        elif path[0] not in table.known:
            parts.append(json.dumps(value).encode())
        else:  # objects could state a rule, unless this column is known to have others
            takes_objects = table.declarations.are_settled or is_chat(value) or any(objects_in(value))
            parts.append(bytes([job.JSON_VALUE, _limit(table, path[0]), takes_objects]))

    add(written, ())
    return _of_row(table, parts, not holes)
