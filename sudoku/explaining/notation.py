"""Steps in Eureka, the forums' notation: `=` is a strong link, `-` a weak one, and `=>` leads to the outcome."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from sudoku import terms
from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.position import Deduction, Link
from sudoku.explaining.chains import branches
from sudoku.explaining.nets import runs_in_line
from sudoku.explaining.sentences import title
from sudoku.geometry import Clue, cells_in
from sudoku.grid import CELL_NAMES, UNITS
from sudoku.masks import digits_of
from sudoku.techniques import Family, Shape


def _digits(mask: int) -> str:
    return "".join(map(str, digits_of(mask)))


def _cells(cells: Iterable[int]) -> str:
    """Such as `r1c23`, `r14c5` or `r1c12,r2c1`."""
    columns: dict[int, str] = {}
    for cell in sorted(cells):
        columns[cell // 9] = columns.get(cell // 9, "") + str(cell % 9 + 1)
    rows: dict[str, str] = {}
    for row, own in columns.items():
        rows[own] = rows.get(own, "") + str(row + 1)
    return ",".join(f"r{own_rows}c{own}" for own, own_rows in rows.items())


def _units(units: Sequence[int]) -> str:
    """A fish's rows or columns, such as `r15`."""
    kinds = {kind: "".join(str(unit % 9 + 1) for unit in units if "rcb"[unit // 9] == kind) for kind in "rcb"}
    return "".join(kind + numbers for kind, numbers in kinds.items() if numbers)


def _line(links: Sequence[Link]) -> str:
    """A strong link within a cell or a set is written in one bracket."""
    parts = [f"({links[0].digit}){_cells(links[0].cells)}"]
    for before, link in pairwise(links):
        if link.is_true and link.reason in (terms.IN_CELL, terms.IN_SET):
            parts[-1] = f"({before.digit}={link.digit}){_cells(link.members or link.cells)}"
        else:
            parts += ["=" if link.is_true else "-", f"({link.digit}){_cells(link.cells)}"]
    return "".join(parts)


def _fact(link: Link) -> str:
    return f"{_cells(link.cells)}{'=' if link.is_true else '<>'}{link.digit}"


def _chain(found: Deduction) -> str:
    if found.technique.shape is Shape.CYCLE:
        return _line(found.links) + "=loop"
    if found.is_closed_chain:
        return _line(found.links[:-1]) + "-loop"
    return _line(found.links)


def _net(found: Deduction) -> str:
    cases = branches(found.links)
    if found.subtype in (terms.BY_CELL, terms.BY_UNIT) and runs_in_line(found.links):
        return " || ".join(map(_line, cases))
    # Eureka has no form for a link with several parents, so such a net is given by its ends.
    joint = " & " if found.subtype == terms.CONTRADICTION else " || "
    return joint.join(f"{_fact(case[0])} -> {_fact(case[-1])}" for case in cases)


def _wing(found: Deduction, masks: Sequence[int]) -> str:
    """The letters are those of the name XY-wing: the hinge has x and y, and z is removed."""
    (hinge,), (one, other) = found.having(terms.HINGE), found.having(terms.HELD)
    x, y, z = _digits(masks[one] & found.extras), _digits(masks[other] & found.extras), _digits(found.digits)
    if masks[hinge] & found.digits:
        return f"({z}={x}){_cells([one])}-({x}={z}){_cells([hinge, other])}"
    return f"({z}={x}){_cells([one])}-({x}={y}){_cells([hinge])}-({y}={z}){_cells([other])}"


def _w_wing(found: Deduction) -> str:
    linking, removed = _digits(found.digits), _digits(found.extras)
    ends, places = [CELL_NAMES[cell] for cell in found.having(terms.HELD)], found.having(terms.PLACE)
    strong_link = _strong_link(linking, places[:1], places[1:])
    return f"({removed}={linking}){ends[0]}-{strong_link}-({linking}={removed}){ends[1]}"


def _strong_link(digit: str, one: list[int], other: list[int]) -> str:
    return f"({digit}){_cells(one)}=({digit}){_cells(other)}"


def _two_links(found: Deduction) -> str:
    digit, far, near = _digits(found.digits), found.having(terms.FAR_END), found.having(terms.NEAR_END)
    return f"{_strong_link(digit, far[:1], near[:1])}-{_strong_link(digit, near[1:], far[1:])}"


def _empty_rectangle(found: Deduction) -> str:
    digit, far, near = _digits(found.digits), found.having(terms.FAR_END), found.having(terms.NEAR_END)
    arm = next(UNITS[unit] for unit in found.cover if near[0] in UNITS[unit])
    in_arm = [cell for cell in found.having(terms.PLACE) if cell in arm]
    off_arm = [cell for cell in found.having(terms.PLACE) if cell not in arm]
    return f"{_strong_link(digit, far, near)}-{_strong_link(digit, in_arm, off_arm)}"


def _fish(found: Deduction) -> str:
    text = f"({_digits(found.digits)}){_units(found.units)}\\{_units(found.cover)}"
    if fins := found.having(terms.FIN):
        text += f" f{_cells(fins)}"
    return text


def _pattern(found: Deduction) -> str:
    """A pattern's digits and cells, then the cells of its second colour, and then its partners."""
    others = found.having(terms.SECOND_COLOUR, terms.OTHER_HELD)
    partners = found.having(terms.PARTNER, terms.BOX_PARTNER)
    text = _cells(cell for cell in found.cells if cell not in others + partners)
    if found.digits:
        mask = found.digits | found.extras if found.having(terms.HINGE) else found.digits
        text = f"({_digits(mask)}){text}"
    if others:
        text += f" / {_cells(others)}"
    if partners:
        text += f" + {_cells(partners)}"
    return text


def _clue(clue: Clue) -> str:
    """A clue's cells, with their total if it has one. Innies and outies that are compared have `~` between them."""
    if clue.total is not None:
        return f"{_cells(clue.cells)}[{clue.total}]"
    if not (left := clue.leftovers):
        return _cells(clue.cells)
    sides = f"{_cells(cells_in(left.innies))}~{_cells(cells_in(left.outies))}"
    return sides if clue.sort == terms.LEFTOVERS else f"{sides}[{left.difference:+}]"


def _clues(found: Deduction) -> str:
    """A step's clues, with any digits that it depends on before them, and any other cells after them."""
    text = " & ".join(map(_clue, found.clues))
    if others := found.having(terms.PARTNER, terms.PLACE):
        text = f"{text} + {_cells(others)}"
    return f"({_digits(found.digits)}){text}" if found.digits else text


def _reason(found: Deduction, masks: Sequence[int]) -> str:
    if found.technique.family is Family.CLUE and found.technique.shape is not Shape.COMMON_RIVAL:
        return _clues(found)
    if found.links:
        return _net(found) if found.technique.family is Family.NET else _chain(found)
    match found.technique.shape:
        # The forums write these four as short chains.
        case Shape.WING:
            return _wing(found, masks)
        case Shape.W_WING:
            return _w_wing(found)
        case Shape.TWO_LINKS:
            return _two_links(found)
        case Shape.EMPTY_RECTANGLE:
            return _empty_rectangle(found)
    has_base_and_cover = len(found.units) == len(found.cover) > 1
    return _fish(found) if has_base_and_cover else _pattern(found)


def _outcome(found: Deduction) -> str:
    if found.placed:
        cell, digit = found.placed
        return f"{CELL_NAMES[cell]}={digit}"
    losers: dict[int, list[int]] = {}  # the cells that lose each digit
    for cell, mask in found.removed.items():
        for digit in digits_of(mask):
            losers.setdefault(digit, []).append(cell)
    return "; ".join(f"{_cells(losers[digit])}<>{digit}" for digit in sorted(losers))


def eureka(move: Move) -> str:
    found = move.deduction
    if found.technique.family is Family.SINGLE:
        return f"{title(found)}: {_outcome(found)}"
    return f"{title(found)}: {_reason(found, move.before.masks)} => {_outcome(found)}"
