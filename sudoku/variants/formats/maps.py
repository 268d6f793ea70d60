"""The two rules of our text form that are typed as a map of the grid: `@regions` and `@cages`."""

import re

from sudoku.geometry import CellList
from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.variants.formats.pieces import connected_groups, is_number, quoted, regions_rule
from sudoku.variants.groupings import SIDE_PAIRS
from sudoku.variants.kinds import make_rule
from sudoku.variants.rule import Rule
from sudoku.words import counted, listed

# What may stand between a map's labels: spaces, commas, and the lines of a drawn frame.
LABEL_RUN = re.compile(r"[^\s,;|/+-]+")
TOTAL = re.compile(r"(?<![^\s,;])(?P<label>[^\s,;=:]++)[ \t]*+[=:][ \t]*+(?P<total>[^\s,;]*)")
TOTALS_HEADING = re.compile(r"\b(?:totals|sums)[ \t]*:", re.IGNORECASE)
NO_CAGE = "."
NO_TOTAL = "?"
GRID_TOTAL = 9 * 45


class MiscopiedMap(PuzzleError):
    """A map of cages whose totals or shapes cannot be right. Its `rules` are as they were typed."""

    rules: tuple[Rule, ...] = ()


def read_map(name: str, text: str) -> list[str]:
    """Each cell's label: one character, or else a word if there are 81 words."""
    words: list[str] = LABEL_RUN.findall(text)
    if len(words) == 81:
        return words
    rows = [row for line in text.splitlines() if (row := "".join(LABEL_RUN.findall(line)))]
    if len(rows) != 9:
        rows = words
    if len(rows) == 9:
        for number, row in enumerate(rows, 1):
            if len(row) != 9:
                raise PuzzleError(f"row {number} of the map of @{name} has {counted(len(row), 'cell')}, not 9")
    labels = list("".join(words))
    if len(labels) != 81:
        raise PuzzleError(f"the map of @{name} has {counted(len(labels), 'cell')}, not 81")
    return labels


def read_regions(text: str) -> Rule:
    characters = "".join(text.split())
    labels = list(characters) if len(characters) == 81 else read_map("regions", text)
    if len(set(labels)) > 9:
        labels = [label.lower() for label in labels]
    return regions_rule(labels)


def read_cages(text: str) -> list[Rule]:
    """A map, and then totals such as `a=15`."""
    text = TOTALS_HEADING.sub("", text)
    first_total = TOTAL.search(text)
    if not first_total:
        raise PuzzleError("@cages needs its totals after the map, each with its letter and =, as in a=15 b=7")
    labels = read_map("cages", text[: first_total.start()])
    totals = read_totals(text[first_total.start() :])
    # Capitals are cages of their own only if the totals tell them from the small letters.
    if len({label.lower() for label in totals}) == len(totals) and not same_letter_in_both_cases(labels):
        spelling = {label.lower(): label for label in labels}
        totals = {spelling.get(label.lower(), label): values for label, values in totals.items()}
    pieces: dict[str, list[CellList]] = {}
    for piece in connected_groups((first, second) for first, second in SIDE_PAIRS if labels[first] == labels[second]):
        if labels[piece[0]] != NO_CAGE:
            pieces.setdefault(labels[piece[0]], []).append(piece)
    try:
        return checked_cages(pieces, totals, covers_grid=NO_CAGE not in labels)
    except PuzzleError as error:
        miscopied = MiscopiedMap(str(error))
        miscopied.rules = cages_as_typed(pieces, totals)
        raise miscopied if miscopied.rules else error from None


def cages_as_typed(pieces: dict[str, list[CellList]], totals: dict[str, list[int | None]]) -> tuple[Rule, ...]:
    """The cages as they were typed, with no check of their totals, or () if labels and totals do not match up.

    A label that has one total is one cage, even if it is in pieces.
    """
    if pieces.keys() != totals.keys():
        return ()
    cages = []
    for label, groups in pieces.items():
        shapes = [tuple(sorted(sum(groups, ())))] if len(totals[label]) == 1 else groups
        if len(shapes) != len(totals[label]):
            return ()
        for cells, total in zip(shapes, totals[label], strict=True):
            cages.append(Rule("cage", () if total is None else (total,), cells))
    return tuple(sorted(cages, key=lambda rule: rule.cells))


def checked_cages(
    pieces: dict[str, list[CellList]], totals: dict[str, list[int | None]], covers_grid: bool
) -> list[Rule]:
    check_labels(pieces, totals)
    cages = [
        cage(label, cells, total) for label in pieces for cells, total in zip(pieces[label], totals[label], strict=True)
    ]
    if covers_grid and all(rule.numbers for rule in cages):
        check_grid_total(sum(rule.numbers[0] for rule in cages))
    return sorted(cages, key=lambda rule: rule.cells)


def same_letter_in_both_cases(labels: list[str]) -> bool:
    return len({label.lower() for label in labels}) < len(set(labels))


def read_totals(text: str) -> dict[str, list[int | None]]:
    """Each label's totals in the order typed, with None for a cage that has no total."""
    totals: dict[str, list[int | None]] = {}
    for found in TOTAL.finditer(text):
        total = found["total"]
        if total != NO_TOTAL and not is_number(total):
            raise PuzzleError(f"@cages has {quoted(found[0])}, which is not a total such as a=15")
        totals.setdefault(found["label"], []).append(None if total == NO_TOTAL else int(total))
    if stray := re.search(r"[^\s,;]+", TOTAL.sub("", text)):
        raise PuzzleError(f"@cages has {quoted(stray[0])}, which is not a total such as a=15")
    return totals


def check_labels(pieces: dict[str, list[CellList]], totals: dict[str, list[int | None]]) -> None:
    """Every cage needs a total of its own, and every total a cage."""
    for label, groups in pieces.items():
        places = listed(CELL_NAMES[cells[0]] for cells in groups)
        given = len(totals.get(label, ()))
        if given == 0:
            raise PuzzleError(
                f"@cages has no total for {quoted(label)}, at {places}: give one, or ={NO_TOTAL} if the cage has none"
            )
        if given != len(groups):
            advice = "give each cage one total"
            if given < len(groups):
                advice = "look there for a stray or missing letter, or if the cages are separate, give each a total"
            raise PuzzleError(
                f"@cages has {counted(given, 'total')} for {quoted(label)}, which marks "
                f"{counted(len(groups), 'cage')}, at {places}: {advice}"
            )
    for label in totals:
        if label not in pieces:
            raise PuzzleError(f"@cages has a total for {quoted(label)}, which is not in its map")


def cage(label: str, cells: CellList, total: int | None) -> Rule:
    subject = f"the cage {quoted(label)} at {CELL_NAMES[cells[0]]} has {counted(len(cells), 'cell')}"
    if len(cells) > 9:
        raise PuzzleError(f"{subject}, and a cage has at most 9")
    if total is None:
        return make_rule("cage", (), cells)
    if total not in (fitting := fitting_totals(cells)):
        raise PuzzleError(f"{subject}, so its total is from {fitting[0]} to {fitting[-1]}, not {total}")
    return make_rule("cage", (total,), cells)


def fitting_totals(cells: CellList) -> range:
    """The totals that a cage of these cells could have. One of more than nine cells has none."""
    digits = range(1, 10)
    return range(sum(digits[: len(cells)]), sum(digits[-len(cells) :]) + 1) if len(cells) <= 9 else range(0)


def check_grid_total(total: int) -> None:
    if total != GRID_TOTAL:
        raise PuzzleError(
            f"the totals of @cages add up to {total}, but a grid's digits to {GRID_TOTAL}: check each one"
        )
