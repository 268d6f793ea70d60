"""A grid of candidates for a narrow terminal. Each cell has three lines, with its digits placed as on a keypad."""

from collections.abc import Callable, Mapping, Sequence

# Where an upright wall meets a level line, by whether the line and the wall are thick.
JUNCTIONS = {(False, False): "┼", (False, True): "╫", (True, False): "╪", (True, True): "╬"}
# A jigsaw has its thick strokes in other places, so a frame is read with all those inside it made thin.
THINNED = str.maketrans("═╦╩╠╣╫╪╬", "─╤╧╟╢┼┼┼")
TOP, BETWEEN_ROWS, BOTTOM = (signs[0] + signs[1].join(["─" * 5] * 9) + signs[2] for signs in ("╔╤╗", "╟┼╢", "╚╧╝"))
LINES_BELOW_TOP = 9 * 4
MIDDLE = 5


def drawn(
    cells: Sequence[Mapping[int, str]], faint: Callable[[str], str], regions: Sequence[Sequence[int]]
) -> list[str]:
    """From the text of each digit of each cell. A cell's only digit stands in its middle."""
    keys = [{MIDDLE: next(iter(texts.values()))} if len(texts) == 1 else texts for texts in cells]
    region_of = {cell: number for number, region in enumerate(regions) for cell in region}
    # For each row: which of the eight walls between its cells are thick, and which of the nine strokes below it.
    walls = [[region_of.get(9 * row + c) != region_of.get(9 * row + c + 1) for c in range(8)] for row in range(9)]
    floors = [[region_of.get(9 * row + c) != region_of.get(9 * row + c + 9) for c in range(9)] for row in range(8)]
    lines = [_edge(walls[0], *"╔╤╦╗")]
    for row in range(9):
        signs = ["║" if is_thick else faint("│") for is_thick in (*walls[row], True)]
        for first in (1, 4, 7):
            parts = ["".join(pad.get(first + key, " ") for key in range(3)) for pad in keys[9 * row : 9 * row + 9]]
            lines.append("║" + "".join(f" {part} {sign}" for part, sign in zip(parts, signs, strict=True)))
        if row < 8:
            line = _between_rows(floors[row], walls[row], walls[row + 1])
            lines.append(line if any(floors[row]) else faint(line))
    return [*lines, _edge(walls[8], *"╚╧╩╝")]


def _edge(walls: Sequence[bool], left: str, thin: str, thick: str, right: str) -> str:
    return left + "".join("═" * 5 + (thick if is_thick else thin) for is_thick in walls) + "═" * 5 + right


def _between_rows(floor: Sequence[bool], above: Sequence[bool], below: Sequence[bool]) -> str:
    joints = [JUNCTIONS[floor[c] or floor[c + 1], above[c] or below[c]] for c in range(8)]
    joints.append("╣" if floor[8] else "╢")
    strokes = [("═" if is_thick else "─") * 5 + joint for is_thick, joint in zip(floor, joints, strict=True)]
    return ("╠" if floor[0] else "╟") + "".join(strokes)


def is_top(line: str) -> bool:
    return "╔" in line and _thinned(line) == TOP


def _thinned(line: str) -> str:
    return line.strip().translate(THINNED)


def is_in_frame(line: str) -> bool:
    return line.lstrip().startswith(tuple("║╟╠╚"))


def are_keypads(lines: Sequence[str]) -> bool:
    """Of the lines below the top. A grid with empty cells may have the same frame, but uses only its middle lines."""
    has_tall_cells = len(lines) > 3 and _thinned(lines[3]) == BETWEEN_ROWS
    uses_outer_lines = any(character.isdigit() for line in lines[::2] for character in line)
    return has_tall_cells and (uses_outer_lines or groups_in(lines) is not None)


def groups_in(lines: Sequence[str]) -> list[str] | None:
    """The digits of each cell, from the lines below the top. None if those are damaged."""
    lines = list(map(_thinned, lines))
    if lines[3::4] != [BETWEEN_ROWS] * 8 + [BOTTOM]:
        return None
    groups = []
    for start in range(0, LINES_BELOW_TOP, 4):
        parts = [line.replace("║", "│").split("│")[1:-1] for line in lines[start : start + 3]]
        if any(len(line) != 9 for line in parts):
            return None
        groups += ["".join("".join(cell).split()) for cell in zip(*parts, strict=True)]
    return groups if all(groups) else None
