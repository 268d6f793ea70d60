"""The forums' string for a killer: `3x3::k:` and then 81 numbers, each followed by a colon.

A number is 256 times its cage's total, plus that cage's own number. A total of 0 means that the cell is in no cage.
`3x3:d:k:` adds both diagonals.
"""

from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.variants.formats.pieces import TYPE_IT_IN, groups_by_label, number_in, quoted, wrong_size
from sudoku.variants.kinds import make_rule
from sudoku.variants.rule import ForeignPuzzle


def read_forum_killer(text: str) -> ForeignPuzzle:
    size, options, kind, body = "".join(text.split()).split(":", 3)
    if size != "3x3":
        raise wrong_size(size)
    if options not in ("", "d") or kind != "k":
        opening = quoted(f"{size}:{options}:{kind}:")
        raise PuzzleError(f"only 3x3::k: and 3x3:d:k: strings are supported, not {opening}: {TYPE_IT_IN}")
    fields = body.removesuffix(":").split(":")
    if len(fields) != 81:
        raise PuzzleError(f"a 3x3::k: killer has 81 numbers, and this one has {len(fields)}: copy it again")
    codes = [number_in(field) for field in fields]
    rules = []
    first_cells: dict[int, int] = {}  # of each cage, by its number
    for code, cells in groups_by_label(codes).items():
        total, number = divmod(code, 256)
        if total == 0:
            continue
        if first_cells.setdefault(number, cells[0]) != cells[0]:
            both = f"{CELL_NAMES[first_cells[number]]} and {CELL_NAMES[cells[0]]}"
            raise PuzzleError(f"{both} are in the same cage of this 3x3::k: killer, but have different totals")
        rules.append(make_rule("cage", (total,), cells))
    if options == "d":
        rules.append(make_rule("diagonal"))
    return ForeignPuzzle(bytes(81), tuple(rules))
