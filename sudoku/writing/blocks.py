"""The results of `batch` for a whole block at once. The text is what `Writer.render` gives, sooner."""

from sudoku.grid import BLOCK_TO_DOTS
from sudoku.kernel.job import CONFLICT, LINE
from sudoku.reading import Block, Record
from sudoku.result import Result, malformed
from sudoku.solver import NOTES, Solved
from sudoku.writing.formats import Format, Writer


def render_block(block: Block, solved: Solved, writer: Writer) -> bytearray | str:
    return _lines(block, solved) if writer.format is Format.LINE else _rows(block, solved, writer)


def _lines(block: Block, solved: Solved) -> bytearray:
    """No Python object is made for a puzzle. `solved` keeps one solution of each."""
    text = solved.lines.translate(BLOCK_TO_DOTS)
    # Each line's end becomes a capital letter for its status, and each letter is then spelled out.
    ends = bytearray(solved.codes.translate(bytes.maketrans(bytes([0, 1, 2, CONFLICT & 255]), b"U\nMC")))
    for index in block.faults:
        ends[index] = ord("F")
    text[81::LINE] = ends
    if b"M" in ends:
        text = text.replace(b"M", b" multiple\n")
    for letter, word in ((b"U", b"unsolvable\n"), (b"C", b"conflict\n"), (b"F", b"malformed\n")):
        if letter in ends:
            text = text.replace(b"." * 81 + letter, word)
    return text


def _rows(block: Block, solved: Solved, writer: Writer) -> str:
    """CSV or JSON. Rows with one solution differ only in line and grids, so a sample row is their template."""
    status = solved.statuses[1]
    sample = writer.render(Record(0, bytes(81)), Result(status, (NOTES[status],), bytes(81)), block.file)
    start, middle, end = sample.split("." * 81, 2)
    before, after = start.split("0")
    puzzles, solutions = (cells.translate(BLOCK_TO_DOTS).decode() for cells in (block.puzzles, solved.lines))
    stride = LINE * solved.keep

    def other_row(index: int) -> str:
        result = malformed(block.faults[index]) if index in block.faults else solved.result(index)
        return writer.render(block[index], result, block.file)

    return "".join(
        f"{before}{line}{after}{puzzles[81 * i : 81 * i + 81]}{middle}{solutions[stride * i : stride * i + 81]}{end}"
        if code == 1
        else other_row(i)
        for i, (line, code) in enumerate(zip(block.lines(), solved.codes, strict=True))
    )
