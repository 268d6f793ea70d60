"""Reading a deduction from the numbers that the compiled techniques have logged."""

from collections.abc import Iterator, Sequence
from functools import cache

from sudoku.engine.reasoning.position import Deduction, Link
from sudoku.geometry import Geometry, cells_in
from sudoku.kernel.logic import layout
from sudoku.kernel.logic.layout import END_OF_BRANCH, END_OF_PROOF, NONE
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.techniques import TECHNIQUES, Option, Shape
from sudoku.terms import ASSUMED, BY_CLUE, BY_PLACES, BY_RULE, BY_TECHNIQUE, CLOSED, IN_CELL, IN_SET, MOST_UNITS
from sudoku.words import listed


@cache
def units_in(bits: int) -> tuple[int, ...]:
    return cells_in(bits)


def cell_and_digit(candidate: int) -> tuple[int, int]:
    return candidate // 9, candidate % 9 + 1


def removals_of(raw: layout.Deduction) -> dict[int, int]:
    removed: dict[int, int] = {}
    for removal in sorted(raw.removed[: raw.count]):
        cell = removal >> layout.MASK_BITS
        removed[cell] = removed.get(cell, 0) | (removal & ALL_DIGITS)
    return removed


def has_links(raw: layout.Deduction) -> bool:
    return bool(raw.proof != NONE or raw.chain != NONE)


def read(raw: layout.Deduction, geometry: Geometry, engine: layout.Engine | None = None) -> Deduction:
    """Turn a logged deduction into a Deduction. Its links are read only if `engine` is given, as its search left it."""
    technique = TECHNIQUES[raw.technique]
    clues = tuple([geometry.clues[number] for number in raw.clues[: raw.cited]]) if raw.cited else ()
    links = LinkReader(engine, geometry).links_of(raw, technique.shape) if engine and has_links(raw) else ()
    if technique.shape is Shape.NET_WITH_CLUES:
        clues = tuple({clue.number: clue for link in links for clue in link.clues}.values())
    return Deduction(
        technique=technique,
        cells=tuple(raw.cells[: raw.size]),
        roles=tuple(raw.roles[: raw.size]),
        placed=None if raw.placed == NONE else cell_and_digit(raw.placed),
        removed=removals_of(raw),
        subtype=raw.subtype,
        digits=raw.digits,
        extras=raw.extras,
        subset=raw.subset,
        units=units_in(raw.units),
        cover=units_in(raw.cover),
        single_unit=raw.single_unit,
        choice=raw.choice,
        links=links,
        clues=clues,
    )


class LinkReader:
    """Reads the links of one deduction from an engine."""

    def __init__(self, engine: layout.Engine, geometry: Geometry) -> None:
        search, self.web = engine.searches[0], engine.web
        self.proofs, self.masks = search.proofs, search.board.now.masks
        self.geometry = geometry

    def links_of(self, raw: layout.Deduction, shape: Shape) -> tuple[Link, ...]:
        """The links of a deduction. A loop gets one more link than the kernel wrote, which leads back to its start."""
        if shape is Shape.BLOSSOM:
            return self._petal_links(raw.chain, raw.choice)
        if raw.chain != NONE:
            links = self._chain_links(raw.chain)
            return (*links, self._ruled_out(links, links[0].cells, links[0].digit)) if raw.subtype == CLOSED else links
        links = self._proof_links(raw.proof, {})
        if shape is Shape.CYCLE:
            cell, digit = cell_and_digit(raw.closing)
            return *links, self._ruled_out(links, (cell,), digit)
        return links

    def _cells_at(self, unit: int, positions: int) -> tuple[int, ...]:
        return tuple(cell for index, cell in enumerate(self.geometry.units[unit]) if positions >> index & 1)

    def _name_of(self, reason: int) -> str:
        return self.geometry.unit_names[reason] if reason < MOST_UNITS else ""

    def _ruled_out(self, links: Sequence[Link], cells: tuple[int, ...], digit: int) -> Link:
        """The link by which the last of `links`, which is true, rules the digit out of these cells."""
        true, geometry = links[-1], self.geometry
        link = Link(0, cells, digit, False, IN_CELL, (len(links) - 1,))
        if cells == true.cells and len(cells) == 1:
            return link
        if digit == true.digit and (unit := geometry.shared_unit(*cells, *true.cells)) is not None:
            return link._replace(reason=unit, by=geometry.unit_names[unit])
        pairs = [(own, rival) for own in true.cells for rival in cells if own != rival]
        peers = [pair for pair in pairs if digit == true.digit and geometry.sees(*pair)]
        by = listed(dict.fromkeys(geometry.why_apart(*pair) for pair in peers)) if peers else ""
        linked = [
            (9 * own + true.digit - 1, 9 * rival + digit - 1) for own, rival in pairs if (own, rival) not in peers
        ]
        numbers = dict.fromkeys(self.web.linking_clues[candidate][rival] for candidate, rival in linked)
        clues = tuple(geometry.clues[number] for number in numbers)
        return link._replace(reason=BY_CLUE if clues else BY_RULE, by=by, clues=clues)

    def _strong_links(self, at: int) -> Iterator[tuple[tuple[int, ...], int, Link]]:
        """Yield the cells and digit of each strong link's false end, and the Link that makes its other end true."""
        while self.proofs[at] != END_OF_PROOF:
            numbers = self.proofs[at : at + layout.LINK_SIZE]
            (digit, *false), (true_digit, *true), (kind, unit, positions) = numbers[:3], numbers[3:6], numbers[6:]
            reason = {Option.CELLS: IN_CELL, Option.SETS: IN_SET}.get(kind, unit)
            members = self._cells_at(unit, positions) if reason == IN_SET else ()
            link = Link(0, self._cells_at(*true), true_digit + 1, True, reason, (), members, by=self._name_of(reason))
            yield self._cells_at(*false), digit + 1, link
            at += layout.LINK_SIZE

    def _chain_links(self, at: int) -> tuple[Link, ...]:
        links: list[Link] = []
        for cells, digit, true in self._strong_links(at):
            links.append(self._ruled_out(links, cells, digit) if links else Link(0, cells, digit, False, ASSUMED, ()))
            links.append(true._replace(parents=(len(links) - 1,)))
        return tuple(links)

    def _petal_links(self, at: int, stem: int) -> tuple[Link, ...]:
        links: list[Link] = []
        for branch, (cells, digit, true) in enumerate(self._strong_links(at)):
            links.append(Link(branch, (stem,), digit, True, ASSUMED, ()))
            links.append(self._ruled_out(links, cells, digit)._replace(branch=branch))
            links.append(true._replace(branch=branch, parents=(len(links) - 1,)))
        return tuple(links)

    def _proof_links(self, at: int, nested_at: dict[int, tuple[Link, ...]]) -> tuple[Link, ...]:
        """Read the proof that starts `at`. Links may share a nested proof, so `nested_at` keeps those already read."""
        if at == NONE:
            return ()
        links: list[Link] = []
        proofs, branch = self.proofs, 0
        index_of: dict[int, int] = {}
        while proofs[at] != END_OF_PROOF:
            if proofs[at] == END_OF_BRANCH:
                at, branch = at + 1, branch + 1
                continue
            first_parent = at + layout.LINK_PARENTS
            node, reason, inner, count = proofs[at:first_parent]
            if inner not in nested_at:
                nested_at[inner] = self._proof_links(inner, {NONE: ()})
            parents = tuple(sorted(index_of[parent] for parent in proofs[first_parent : first_parent + count]))
            index_of[node] = len(links)
            candidate, is_true = divmod(node, 2)
            cell, digit = cell_and_digit(candidate)
            link = Link(branch, (cell,), digit, bool(is_true), reason, parents, by=self._name_of(reason))
            if reason >= BY_CLUE:
                link = link._replace(reason=BY_CLUE, clues=(self.geometry.clues[reason - BY_CLUE],))
            elif reason >= BY_PLACES:
                link = self._by_places(link, reason - BY_PLACES, {links[parent].cells[0] for parent in parents})
            elif reason >= BY_TECHNIQUE:
                technique = TECHNIQUES[reason - BY_TECHNIQUE]
                link = link._replace(reason=BY_TECHNIQUE, technique=technique, nested=nested_at[inner])
            elif reason == BY_RULE:
                link = self._barred(links[parents[0]], link)
            links.append(link)
            at = first_parent + count
        return tuple(links)

    def _by_places(self, link: Link, unit: int, ruled_out: set[int]) -> Link:
        """Add to a link the unit, and the places that its digit has left there."""
        places = [cell for cell in self.geometry.units[unit] if self.masks[cell] & BIT[link.digit]]
        left = tuple(cell for cell in places if cell not in ruled_out)
        return link._replace(reason=BY_PLACES, by=self.geometry.unit_names[unit], unit=unit, places=left)

    def _barred(self, true: Link, link: Link) -> Link:
        """Add to a link the rule by which `true` rules it out: one that makes peers, or one about the whole grid."""
        pair = (*true.cells, *link.cells)
        if true.digit == link.digit and self.geometry.sees(*pair):
            return link._replace(by=self.geometry.why_apart(*pair))
        of_whole_grid = (
            clue for clue in self.geometry.clues if clue.rule and not clue.rule.cells and not clue.leftovers
        )
        return link._replace(reason=BY_CLUE, clues=tuple(clue for clue in of_whole_grid if {*clue.cells} == {*pair}))
