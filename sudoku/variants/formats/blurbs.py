"""The title, author and rules in words that a link came with."""

from sudoku.variants.kinds import TABLE
from sudoku.variants.rule import OUR_COLOURS, Blurb, ForeignPuzzle

# In the links that we write, this line comes before our own sentences, each of which starts with its kind of rule.
OUR_OPENING = "Each row, column and thickly outlined region holds 1 to 9."
OUR_STARTS = tuple(kind.noun[0].upper() + kind.noun[1:] for kind in TABLE)


def with_blurb(
    puzzle: ForeignPuzzle,
    title: object,
    author: object,
    words: object = None,
    *,
    had_fog: bool = False,
    had_solution: bool = False,
) -> ForeignPuzzle:
    """Our own sentences are taken out of the words, since they are written anew for whatever rules it then has."""
    title, author, words = _text_of(title), _text_of(author), _text_of(words)
    before, opening, after = words.partition(OUR_OPENING)
    if opening:
        others = [line for line in after.split("\n") if not _is_ours(line)]
        words = "\n".join(filter(None, [before.strip(), "\n".join(others).strip()]))
    if not (title or author or words or had_fog or had_solution):
        return puzzle
    blurb = Blurb(title, author, words, puzzle.givens, puzzle.rules, bool(opening), had_fog, had_solution)
    return puzzle._replace(blurb=blurb)


def _is_ours(line: str) -> bool:
    return line == OUR_COLOURS or (line.startswith(OUR_STARTS) and ": " in line)


def _text_of(value: object) -> str:
    """SudokuPad may have a list of paragraphs, and a title may be a number."""
    parts = value if isinstance(value, list) else [value]
    text = "\n".join(str(part) for part in parts if isinstance(part, str) or type(part) is int)
    return text if text.strip() else ""
