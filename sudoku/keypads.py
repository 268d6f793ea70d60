"""A grid of candidates for a narrow terminal. Each cell has three lines, with its digits placed as on a keypad."""

from collections.abc import Callable, Mapping, Sequence


def _rule(left: str, stroke: str, thin: str, thick: str, right: str) -> str:
    return left + thick.join([thin.join([stroke * 5] * 3)] * 3) + right


TOP, BOTTOM = _rule(*"╔═╤╦╗"), _rule(*"╚═╧╩╝")
THIN, THICK = _rule(*"╟─┼╫╢"), _rule(*"╠═╪╬╣")
RULES_BELOW = [THIN, THIN, THICK, THIN, THIN, THICK, THIN, THIN, BOTTOM]  # each row
WALLS = "║││║││║││║"
LINES_BELOW_TOP = 9 * 4
MIDDLE = 5


def drawn(cells: Sequence[Mapping[int, str]], faint: Callable[[str], str]) -> list[str]:
    """From the text of each digit of each cell. A cell's only digit stands in its middle."""
    keys = [{MIDDLE: next(iter(texts.values()))} if len(texts) == 1 else texts for texts in cells]
    walls = [faint(wall) if wall == "│" else wall for wall in WALLS]
    lines = [TOP]
    for row, rule in enumerate(RULES_BELOW):
        for first in (1, 4, 7):
            parts = ["".join(pad.get(first + key, " ") for key in range(3)) for pad in keys[9 * row : 9 * row + 9]]
            lines.append("".join(f"{wall} {part} " for wall, part in zip(walls, parts, strict=False)) + walls[-1])
        lines.append(faint(rule) if rule == THIN else rule)
    return lines


def is_in_frame(line: str) -> bool:
    return line.lstrip().startswith(tuple("║╟╠╚"))


def are_keypads(lines: Sequence[str]) -> bool:
    """Of the lines below the top. A grid with empty cells may have the same frame, but uses only its middle lines."""
    has_tall_cells = len(lines) > 3 and lines[3].strip() == THIN
    uses_outer_lines = any(character.isdigit() for line in lines[::2] for character in line)
    return has_tall_cells and (uses_outer_lines or groups_in(lines) is not None)


def groups_in(lines: Sequence[str]) -> list[str] | None:
    """The digits of each cell, from the lines below the top. None if those are damaged."""
    lines = [line.strip() for line in lines]
    if lines[3::4] != RULES_BELOW:
        return None
    groups = []
    for start in range(0, LINES_BELOW_TOP, 4):
        parts = [line.replace("║", "│").split("│")[1:-1] for line in lines[start : start + 3]]
        if any(len(line) != 9 for line in parts):
            return None
        groups += ["".join("".join(cell).split()) for cell in zip(*parts, strict=True)]
    return groups if all(groups) else None
