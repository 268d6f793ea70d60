"""A step as a series of scenes, for a reader who can page through it: each case as a whole, and then link by link."""

from collections.abc import Sequence
from typing import NamedTuple

from sudoku.engine.deduce import Link
from sudoku.engine.path import Move
from sudoku.explaining.chains import SetNames, claim, ending_of_blossom, ending_of_chain, set_line, set_names
from sudoku.explaining.highlights import Candidate, cases_of
from sudoku.explaining.nets import why_it_holds
from sudoku.explaining.sentences import conclusion, sentence
from sudoku.grid import UNIT_NAMES
from sudoku.techniques import Shape
from sudoku.terms import ASSUMED, IN_CELL
from sudoku.words import listed


class Scene(NamedTuple):
    place: str  # such as "Case 2 of 3, link 1 of 4", or nothing for a step that has one scene
    lines: list[str]  # of which the first opens with the step's conclusion
    truths: dict[Candidate, bool]  # what the links so far make of each candidate
    latest: frozenset[Candidate] = frozenset()  # those of the link that is being told, if one is
    start: tuple[int, ...] = ()  # the cells of the case's assumption
    shows_outcome: bool = True


def scenes_of(move: Move) -> list[Scene]:
    lines = [line.strip() for line in sentence(move).split("\n")]
    cases = cases_of(move.deduction)
    if not cases:
        return [Scene("", lines, {})]
    wholes, single_links = [], []
    for number, case in enumerate(cases, 1):
        name = f"Case {number} of {len(cases)}" if len(cases) > 1 else "The chain"
        wholes.append(Scene(name, _without_other_cases(lines, number), _truths(case), start=_start(case)))
        single_links += _link_by_link(move, case, name, is_last_case=number == len(cases))
    return wholes + single_links


def _start(case: Sequence[Link]) -> tuple[int, ...]:
    return next(link.cells for link in case if link.reason == ASSUMED)


def _truths(links: Sequence[Link]) -> dict[Candidate, bool]:
    return {(cell, link.digit): link.is_true for link in links for cell in link.cells}


def _without_other_cases(lines: list[str], number: int) -> list[str]:
    """A case runs from its heading to the next one, or to the last line, which sums them all up."""
    kept, is_wanted = [], True
    for line in lines[:-1]:
        if line.startswith("Case "):
            is_wanted = line.startswith(f"Case {number}:")
        if is_wanted:
            kept.append(line)
    return [*kept, lines[-1]]


def _link_by_link(move: Move, case: list[Link], name: str, is_last_case: bool) -> list[Scene]:
    found, sets, scenes = move.deduction, set_names(move.deduction), []
    for count, link in enumerate(case, 1):
        lines = [f"{conclusion(found)}.", _told(link, found.links, sets)]
        if link.members:
            lines.append(set_line(link.members, sets, move.before.masks))
        is_end = is_last_case and count == len(case)
        if is_end:
            lines.append(f"{_ending(move)}.")
        place = f"{name}, link {count} of {len(case)}"
        scenes.append(Scene(place, lines, _truths(case[:count]), frozenset(_truths([link])), _start(case), is_end))
    return scenes


def _told(link: Link, links: Sequence[Link], sets: SetNames) -> str:
    """One link, with all that it follows from, so that it can be read alone."""
    if link.reason == ASSUMED:
        return f"Suppose that {claim(link)}."
    if link.members:
        consequence = f"{claim(link)}, as {sets[link.members]} can lack only one digit"
    elif link.technique or (link.is_true and len(link.cells) == 1):
        consequence = f"{claim(link)}, {why_it_holds(link)}"
    elif link.reason == IN_CELL:
        consequence = f"it is not {link.digit}"
    else:
        consequence = f"{claim(link)} ({UNIT_NAMES[link.reason]})"
    if not link.parents:
        return f"{consequence}."
    return f"{listed(claim(links[parent]) for parent in link.parents)}, so {consequence}."


def _ending(move: Move) -> str:
    found, last = move.deduction, move.deduction.links[-1]
    if found.technique.shape is Shape.CHAIN:
        return ending_of_chain(found, move.before.masks, set_names(found))
    if found.technique.shape is Shape.BLOSSOM:
        return ending_of_blossom(found)
    if len(cases_of(found)) > 1:
        return f"In every case {claim(last)}"
    opposite = last._replace(is_true=not last.is_true)
    return f"It cannot be both that {claim(opposite)} and that {claim(last)}, so the start was wrong"
