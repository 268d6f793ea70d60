"""Steps in Eureka, the forums' notation: `=` is a strong link, `-` a weak one, and `=>` leads to the outcome."""

from collections.abc import Iterable, Sequence

from sudoku.engine.deduce import Deduction, Link
from sudoku.engine.path import Move
from sudoku.explaining.nets import branches, runs_in_line
from sudoku.explaining.sentences import title
from sudoku.grid import CELL_NAMES, UNITS
from sudoku.kernel.logic import layout as role
from sudoku.rules import digits_of
from sudoku.techniques import Family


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
    kinds = {kind: "".join(str(unit % 9 + 1) for unit in units if "rcb"[unit // 9] == kind) for kind in "rcb"}
    return "".join(kind + numbers for kind, numbers in kinds.items() if numbers)


def _line(links: Sequence[Link]) -> str:
    """A strong link within a cell or a set is written in one bracket."""
    terms: list[str] = []
    for index, link in enumerate(links):
        if index and link.is_true and link.reason in (role.IN_CELL, role.IN_SET):
            terms[-1] = f"({links[index - 1].digit}={link.digit}){_cells(link.members or link.cells)}"
        else:
            terms += ["=" if link.is_true else "-"] * bool(index) + [f"({link.digit}){_cells(link.cells)}"]
    return "".join(terms)


def _fact(link: Link) -> str:
    return f"{_cells(link.cells)}{'=' if link.is_true else '<>'}{link.digit}"


def _linked(d: Deduction) -> str:
    if d.technique.family is not Family.NET:
        is_loop = d.technique.family is Family.CHAIN and d.variant == role.CLOSED
        if d.technique.words == "cycle":
            return _line(d.links) + "=loop"
        return _line(d.links[:-1]) + "-loop" if is_loop else _line(d.links)
    cases = branches(d.links)
    if d.variant in (role.BY_CELL, role.BY_UNIT) and runs_in_line(d.links):
        return " || ".join(map(_line, cases))
    # Eureka has no form for a link with several parents, so such a net is given by its ends.
    return (" & " if d.variant == role.CONTRADICTION else " || ").join(
        f"{_fact(c[0])} -> {_fact(c[-1])}" for c in cases
    )


def _as_chain(d: Deduction, masks: Sequence[int]) -> str | None:
    """The patterns that the forums write as short chains."""
    x, far, near = _digits(d.digits), d.having(role.FAR_END), d.having(role.NEAR_END)
    if d.technique.words == "wing":
        (hinge,), (one, other) = d.having(role.HINGE), d.having(role.HELD)
        first, second = _digits(masks[one] & d.extras), _digits(masks[other] & d.extras)
        if masks[hinge] & d.digits:
            return f"({x}={first}){_cells([one])}-({first}={x}){_cells([hinge, other])}"
        return f"({x}={first}){_cells([one])}-({first}={second}){_cells([hinge])}-({second}={x}){_cells([other])}"
    if d.technique.words == "w_wing":
        ends, places, y = [CELL_NAMES[c] for c in d.having(role.HELD)], d.having(role.PLACE), _digits(d.extras)
        return f"({y}={x}){ends[0]}-({x}){_cells(places[:1])}=({x}){_cells(places[1:])}-({x}={y}){ends[1]}"
    if d.technique.words == "two_links":
        groups = [far[:1], near[:1], near[1:], far[1:]]
    elif d.technique.words == "empty_rectangle":
        arm = next(UNITS[unit] for unit in d.cover if near[0] in UNITS[unit])
        groups = [
            far,
            near,
            [c for c in d.having(role.PLACE) if c in arm],
            [c for c in d.having(role.PLACE) if c not in arm],
        ]
    else:
        return None
    return "{}={}-{}={}".format(*(f"({x}){_cells(group)}" for group in groups))


def _pattern(d: Deduction) -> str:
    fins, others = d.having(role.FIN), d.having(role.SECOND_COLOUR, role.OTHER_HELD)
    partners = d.having(role.PARTNER, role.BOX_PARTNER)
    if len(d.units) == len(d.cover) > 1:
        return f"({_digits(d.digits)}){_units(d.units)}\\{_units(d.cover)}" + (f" f{_cells(fins)}" if fins else "")
    digits = f"({_digits(d.digits | d.extras * bool(d.having(role.HINGE)))})" if d.digits else ""
    text = digits + _cells(cell for cell in d.cells if cell not in others + partners)
    return text + (f" / {_cells(others)}" if others else "") + (f" + {_cells(partners)}" if partners else "")


def eureka(move: Move) -> str:
    d = move.deduction
    targets = (
        {digit: [cell for cell, mask in d.removed.items() if digit in digits_of(mask)] for digit in range(1, 10)}
        if d.removed
        else {}
    )
    outcomes = [f"{_cells(cells)}<>{digit}" for digit, cells in targets.items() if cells]
    outcome = f"{CELL_NAMES[d.placed[0]]}={d.placed[1]}" if d.placed else "; ".join(outcomes)
    if d.technique.family is Family.SINGLE:
        return f"{title(d)}: {outcome}"
    return f"{title(d)}: {_linked(d) if d.links else _as_chain(d, move.before.masks) or _pattern(d)} => {outcome}"
