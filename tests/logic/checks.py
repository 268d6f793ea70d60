"""Checks of steps that share no code with the engine."""

import re

from tests import reference
from tests.logic import oracle
from tests.logic.oracle_board import Board
from tests.logic.words import check_words
from tests.mistakes import PEERS
from tests.samples import cell_index

UNITS = dict(
    zip([f"{kind} {n}" for kind in ("row", "column", "box") for n in range(1, 10)], reference.UNITS, strict=True)
)


def starting_candidates(text):
    """The open candidates, as (cell, digit), of 81 cells or of 729 marks."""
    if len(text) == 81:
        text = "".join("123456789" if c == "." else c.ljust(9, ".") for c in text)
    groups = [text[start : start + 9].replace(".", "") for start in range(0, 729, 9)]
    return {
        (cell, int(digit))
        for cell, group in enumerate(groups)
        for digit in group
        if len(group) > 1 and all(groups[peer] != digit for peer in PEERS[cell])
    }


def node(link):
    return cell_index(link["cell"]), link["digit"]


def group_of(reason, cell, digit):
    """The candidates of which exactly one is true, that a link's reason names."""
    return {(cell, d) for d in range(1, 10)} if reason == "cell" else {(other, digit) for other in UNITS[reason]}


def oracle_removes(technique, candidates, target):
    board = Board(bytes(81))
    board.masks = [sum(1 << d - 1 for d in range(1, 10) if (cell, d) in candidates) for cell in range(81)]
    found = next(known for known in oracle.TECHNIQUES if known.name == technique).find(board)
    return any(cell == target[0] and mask >> target[1] - 1 & 1 for each in found for cell, mask in each.removals)


def check_links(chain, candidates):
    """Each link follows from those that it names, and from nothing else."""
    for index, link in enumerate(chain):
        own, reason, parents = node(link), link["reason"], [chain[i] for i in link["from"]]
        assert own in candidates or not link["true"]
        assert all(i < index for i in link["from"])
        assert all(parent["branch"] == link["branch"] for parent in parents)
        false = {node(parent) for parent in parents if not parent["true"]}
        if reason == "assumed":
            assert not parents
            assert index == 0 or chain[index - 1]["branch"] != link["branch"]
        elif "chain" in link:
            assert own in false_by(link["chain"], candidates - false)
        elif reason != "cell" and reason not in UNITS:
            assert oracle_removes(reason, candidates - false, own)
        elif link["true"]:
            assert group_of(reason, *own) & candidates - false == {own}
        else:
            (parent,) = parents
            assert parent["true"]
            assert node(parent) != own
            assert {node(parent), own} <= group_of(reason, *own)


def rivals(cell, digit):
    return {(cell, d) for d in range(1, 10) if d != digit} | {(peer, digit) for peer in PEERS[cell]}


def false_by(chain, candidates):
    """The candidates that a chain shows to be false."""
    check_links(chain, candidates)
    starts = [link for link in chain if link["reason"] == "assumed"]
    cases = {(node(link), link["true"]) for link in starts}
    branches = [{(node(link), link["true"]) for link in chain if link["branch"] == start["branch"]} for start in starts]

    def ruled_out(facts):
        return {c for c, true in facts if not true}.union(*(rivals(*c) for c, true in facts if true))

    if len(cases) == 1:
        ((start, is_true),), facts = cases, set().union(*branches)
        opposite = ruled_out({(start, not is_true)})
        if any((candidate, not true) in facts for candidate, true in facts):
            return opposite
        if not is_true:
            return opposite & ruled_out(facts)
        # A cycle: where its last candidate is the start's only alternative, it holds backwards too.
        groups = [group_of(reason, *start) & candidates for reason in ("cell", *UNITS)]
        assert {start, node(chain[-1])} in groups
        return ruled_out(facts) & ruled_out({(candidate, not true) for candidate, true in facts})
    assumed = {candidate for candidate, _ in cases}
    groups = [group_of(reason, *min(assumed)) & candidates for reason in ("cell", *UNITS)]
    assert len(assumed) == 1 or (all(true for _, true in cases) and assumed in groups)
    return set.intersection(*map(ruled_out, branches))


def check_step(step, solution, candidates):
    removed = {(cell_index(cell), digit) for cell, digit in step.removed}
    assert bool(step.placed) != bool(removed)
    check_words(step, solution, candidates)
    assert removed <= candidates
    assert all(solution[cell] != str(digit) for cell, digit in removed)
    if step.placed:
        cell, digit = cell_index(step.placed.cell), step.placed.digit
        assert solution[cell] == str(digit)
        removed = {candidate for candidate in candidates if candidate[0] == cell} - {(cell, digit)}
    if step.chain:
        assert removed <= false_by(step.chain, candidates)
        told = re.findall(r"(r\dc\d) is (not )?(\d)", step.message.partition("; thus")[0].rpartition(", so ")[0])
        facts = {(link["cell"], link["digit"], link["true"]) for link in step.chain}
        if "cycle" in step.technique:  # it is also told backwards
            facts.add((step.chain[0]["cell"], step.chain[0]["digit"], False))
        assert {(cell, int(digit), not no) for cell, no, digit in told} <= facts
    for name, digits in step.candidates.items():
        assert digits == [d for d in range(1, 10) if (cell_index(name), d) in candidates]


def check_steps(text, solution, steps):
    """No step places a false digit or removes a true one, every link holds, and together they fill the grid."""
    candidates = starting_candidates(text)
    for step in steps:
        check_step(step, solution, candidates)
        candidates -= {(cell_index(cell), digit) for cell, digit in step.removed}
        if step.placed:
            placed = cell_index(step.placed.cell), step.placed.digit
            candidates -= rivals(*placed) | {placed}
    assert not candidates
