"""Checks of steps that share no code with the engine."""

from tests.logic import oracle
from tests.logic.candidates import (
    UNITS,
    almost_locked,
    common_rivals,
    false_by_loop,
    group_of,
    groups_around,
    rivals,
    starting_candidates,
)
from tests.logic.eureka import check_eureka
from tests.logic.oracle_board import Board
from tests.logic.told import check_told
from tests.logic.words import check_words
from tests.samples import cell_index


def node(link):
    """A true link says that one of these candidates holds, and a false one that none does."""
    return frozenset((cell_index(cell), link["digit"]) for cell in link["cells"])


def set_of(link, candidates):
    return almost_locked([cell_index(cell) for cell in link["set"]], candidates)


def oracle_removes(technique, candidates, target):
    board = Board(bytes(81))
    board.masks = [sum(1 << d - 1 for d in range(1, 10) if (cell, d) in candidates) for cell in range(81)]
    found = next(known for known in oracle.TECHNIQUES if known.name == technique).find(board)
    return any(cell == target[0] and mask >> target[1] - 1 & 1 for each in found for cell, mask in each.removals)


def check_links(chain, candidates):
    """Each link follows from those that it names, and from nothing else."""
    for index, link in enumerate(chain):
        own, reason, parents = node(link), link["reason"], [chain[i] for i in link["from"]]
        assert own <= candidates or not link["true"]
        assert all(i < index for i in link["from"])
        assert all(parent["branch"] == link["branch"] for parent in parents)
        false = frozenset().union(*(node(parent) for parent in parents if not parent["true"]))
        if reason == "assumed":
            assert not parents
            assert index == 0 or chain[index - 1]["branch"] != link["branch"]
        elif "chain" in link:
            assert own <= false_by(link["chain"], candidates - false)
        elif reason == "set":
            assert own != false
            assert {own, false} <= set(set_of(link, candidates).values())
        elif reason != "cell" and reason not in UNITS:
            assert oracle_removes(reason, candidates - false, *own)
        elif link["true"]:
            assert group_of(reason, *min(own)) & candidates - false == own
        else:
            (parent,) = parents
            assert parent["true"]
            assert not node(parent) & own
            assert node(parent) | own <= group_of(reason, *min(own))


def ruled_out(facts):
    return set().union(*(common_rivals(some) if true else some for some, true in facts))


def false_by_closed(chain, candidates):
    strong_links = []
    for false, true in zip(chain[::2], chain[1::2], strict=False):
        others = set_of(true, candidates).values() if "set" in true else []
        strong_links.append((node(false), node(true), set(others) - {node(false), node(true)}))
    return false_by_loop(strong_links)


def false_by(chain, candidates):
    """The candidates that a chain shows to be false."""
    check_links(chain, candidates)
    starts = [link for link in chain if link["reason"] == "assumed"]
    cases = {(node(link), link["true"]) for link in starts}
    branches = [{(node(link), link["true"]) for link in chain if link["branch"] == start["branch"]} for start in starts]
    if len(cases) > 1:
        assumed = frozenset().union(*(some for some, _ in cases))
        is_whole_group = all(true for _, true in cases) and assumed in groups_around(min(assumed), candidates)
        assert len(assumed) == 1 or is_whole_group
        return set.intersection(*map(ruled_out, branches))
    ((start, is_true),), facts = cases, set().union(*branches)
    opposite = ruled_out({(start, not is_true)})
    if not is_true and len(starts) == 1 and (node(chain[-1]), chain[-1]["true"]) == (start, False):
        return false_by_closed(chain, candidates)
    if any((some, not true) in facts for some, true in facts) and (len(starts) > 1 or node(chain[-1]) == start):
        return opposite
    if not is_true:
        return opposite & ruled_out(facts)
    # A cycle: where its last candidate is the start's only alternative, it holds backwards too.
    assert start | node(chain[-1]) in groups_around(*start, candidates)
    return ruled_out(facts) & ruled_out({(some, not true) for some, true in facts})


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
    check_eureka(step, removed, candidates)
    if step.chain:
        assert removed <= false_by(step.chain, candidates)
        check_told(step.message, candidates)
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
            assert step.grid[placed[0]] == "."
            candidates -= rivals(*placed) | {placed}
    assert not candidates
