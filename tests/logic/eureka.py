"""Reads a step's Eureka form, and proves its outcome from the candidates."""

import re
from itertools import pairwise

from tests.logic.candidates import UNITS, almost_locked, common_rivals, false_by_loop, groups_around
from tests.samples import cell_index

CELLS = r"r\d+c\d+(?:,r\d+c\d+)*"
TERM = re.compile(rf"([-=]?)\((\d)(?:=(\d))?\)({CELLS})")
CHAIN = re.compile(f"(?:{TERM.pattern})+(?:[-=]loop)?")
FISH = re.compile(rf"\((\d)\)([rc]\d+)\\([rc]\d+)(?: f({CELLS}))?")


def cells(text):
    blocks = re.findall(r"r(\d+)c(\d+)", text)
    return {cell_index(f"r{row}c{column}") for rows, columns in blocks for row in rows for column in columns}


def facts(text, sign):
    return {(cell, int(d)) for where, d in re.findall(rf"({CELLS}){sign}(\d)", text) for cell in cells(where)}


def read_chain(text, candidates):
    """Its nodes, having checked each link; and for each node that ends a set's link, the set's other digits."""
    nodes, signs, locked = [], "", {}
    for sign, first, second, where in TERM.findall(text):
        if second:
            places = almost_locked(cells(where), candidates)
            ends = [places.pop(int(first)), places.pop(int(second))]
            locked[len(nodes) + 1] = list(places.values())
        else:
            ends = [frozenset((cell, int(first)) for cell in cells(where))]
        assert ends[0] <= candidates
        if sign == "-":
            assert ends[0] <= common_rivals(nodes[-1])
        elif sign == "=":
            assert nodes[-1] | ends[0] in groups_around(min(ends[0]), candidates)
        nodes, signs = nodes + ends, signs + sign + "=" * bool(second)
    assert all(one != other for one, other in pairwise(signs))
    return nodes, signs, locked


def false_by_chain(text, candidates):
    nodes, signs, locked = read_chain(text, candidates)
    if text.endswith("=loop"):
        assert signs[0] == signs[-1] == "-"
        assert nodes[-1] | nodes[0] in groups_around(min(nodes[0]), candidates)
        return false_by_loop([(nodes[i - 1], nodes[i], []) for i in range(0, len(nodes), 2)])
    if signs[0] == "-":
        assert (signs[-1], nodes[0]) == ("-", nodes[-1])
        return nodes[0]
    assert signs[-1] == "="
    if text.endswith("-loop"):
        assert nodes[0] <= common_rivals(nodes[-1])
        return false_by_loop([(nodes[i - 1], nodes[i], locked.get(i, [])) for i in range(1, len(nodes), 2)])
    return common_rivals(nodes[0] | nodes[-1])


def false_by_cases(texts, candidates):
    starts, outcomes = set(), []
    for text in texts:
        nodes, signs, _ = read_chain(text, candidates)
        assert not signs.startswith("=")
        starts |= nodes[0]
        outcomes.append(set(nodes[-1] if signs.endswith("-") else common_rivals(nodes[-1])))
    assert starts in groups_around(min(starts), candidates)
    return set.intersection(*outcomes)


def false_by_fish(digit, base, cover, fin, candidates):
    def places(lines):
        units = [UNITS[f"{'row' if lines[0] == 'r' else 'column'} {number}"] for number in lines[1:]]
        return {(cell, int(digit)) for unit in units for cell in unit} & candidates

    fins = places(base) - places(cover)
    assert len(base) == len(cover)
    assert {cell for cell, _ in fins} == cells(fin or "")
    return (places(cover) - places(base)) & (common_rivals(fins) if fins else candidates)


def check_eureka(step, false, candidates):
    """`false` is what the step rules out. A pattern that is only named by its cells is proved by its sentence."""
    title, _, rest = step.notation.partition(": ")
    proof, _, outcome = rest.rpartition(" => ")
    assert step.message.startswith(f"{title}: ")
    assert facts(outcome, "<>") == {(cell_index(cell), digit) for cell, digit in step.removed}
    assert facts(outcome, "=") == ({(cell_index(step.placed.cell), step.placed.digit)} if step.placed else set())
    if " -> " in proof:
        for sign, truth in (("=", True), ("<>", False)):
            linked = {(cell_index(link["cell"]), link["digit"]) for link in step.chain if link["true"] == truth}
            assert facts(proof, sign) <= linked
    elif " || " in proof:
        assert false <= false_by_cases(proof.split(" || "), candidates)
    elif fish := FISH.fullmatch(proof):
        assert false <= false_by_fish(*fish.groups(), candidates)
    elif CHAIN.fullmatch(proof) and "=" in proof:
        assert false <= false_by_chain(proof, candidates)
    elif proof:
        assert not step.chain
        assert cells(proof) == set(map(cell_index, step.cells))
