"""A step as a series of scenes, for a reader who can page through it: each case as a whole, and then link by link.

A sum that is not drawn, such as an innie, has scenes of its own: its area, the cages there, and what they leave.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.position import Link
from sudoku.explaining.chains import (
    ABOUT_SETS,
    SetNames,
    branches,
    case_lines,
    claim,
    ending_of_blossom,
    ending_of_chain,
    reason_of,
    set_line,
    set_names,
)
from sudoku.explaining.highlights import Candidate, cases_of, sets_by_cell
from sudoku.explaining.names import capitalised, cells
from sudoku.explaining.nets import lines_of_cases, what_the_cases_are, why_it_holds
from sudoku.explaining.sentences import conclusion, sentence
from sudoku.grid import CELL_NAMES
from sudoku.techniques import Shape
from sudoku.terms import ASSUMED, IN_CELL
from sudoku.words import listed


class Scene(NamedTuple):
    place: str  # such as "Case 2, link 1 of 4", or nothing for a step that has one scene
    lines: list[str]  # the first line opens with the step's conclusion
    truths: dict[Candidate, bool]  # whether the links so far make each candidate true or false
    sets: dict[int, str]  # the letters of each cell's almost locked sets, in this case
    start: tuple[int, ...] = ()  # the cells of the case's assumption
    latest: frozenset[Candidate] = frozenset()  # the candidates of the link that is being told, if any
    shows_outcome: bool = True
    headings: tuple[str, ...] = ()  # the words of its lines that are to stand out
    lit: Collection[int] = ()  # the cells that a part of a sum is about
    behind: Collection[int] = ()  # the cells that it compares them with

    @property
    def is_arithmetic(self) -> bool:
        """Whether the scene is about the sums of whole cells, so that no candidate plays a part."""
        return bool(self.lit)


def scenes_of(move: Move) -> list[Scene]:
    lines, cases = [line.strip() for line in sentence(move).splitlines()], cases_of(move.deduction)
    scenes = [*(_scenes_of_cases(move, lines, cases) or [Scene("", lines, {}, {})]), *_scenes_of_sums(move)]
    set_headings = [f"{name.title()}:" for name in set_names(move.deduction).values()]
    headings = (conclusion(move), *set_headings, *(f"Case {number}:" for number in range(1, len(cases) + 1)))
    return [scene._replace(headings=headings) for scene in scenes]


def _scenes_of_sums(move: Move) -> list[Scene]:
    """Scenes that work out each hidden clue. Each repeats the earlier lines, so the last shows the whole working."""
    if not (clues := [clue for clue in move.deduction.clues if clue.leftovers]):
        return []
    from sudoku.explaining.origins import stages_of  # here, as a classic needs none of it

    scenes = []
    for number, clue in enumerate(clues, 1):
        stages, lines = stages_of(clue, move.before), [f"{conclusion(move)}."]
        heading = f"Working {number}, part" if len(clues) > 1 else "Working, part"
        for count, stage in enumerate(stages, 1):
            lines = [*lines, f"{capitalised(stage.text)}."]
            place = f"{heading} {count} of {len(stages)}"
            scenes.append(Scene(place, lines, {}, {}, shows_outcome=False, lit=stage.lit, behind=stage.behind))
    return scenes


def _scenes_of_cases(move: Move, lines: list[str], cases: list[list[Link]]) -> list[Scene]:
    wholes, single_links = [], []
    for number, case in enumerate(cases, 1):
        start = next(link for link in case if link.reason == ASSUMED)
        sets = sets_by_cell(move.deduction, case)
        whole = Scene("The whole chain", lines, _truths(case), sets, start.cells)
        if len(cases) > 1:
            own_lines = _lines_of_case(move, number, case)
            whole = whole._replace(place=f"Case {number} of {len(cases)}", lines=own_lines)
        wholes.append(whole)
        heading = f"Case {number}, link" if len(cases) > 1 else "Link"
        single_links += _link_by_link(move, case, whole._replace(place=heading), is_last_case=number == len(cases))
    return wholes + single_links


def _truths(links: Sequence[Link]) -> dict[Candidate, bool]:
    return {(cell, link.digit): link.is_true for link in links for cell in link.cells}


def _lines_of_case(move: Move, number: int, case: list[Link]) -> list[str]:
    """The lines for one case: the step's conclusion, what the cases are, this case and its sets, and the ending."""
    found, at, opening = move.deduction, move.before, f"{conclusion(move)}."
    if found.technique.shape is Shape.NET_WITH_CLUES:
        from sudoku.explaining.variants.forcing import case_alone, the_cases  # here, as a classic needs none of it

        return [opening, f"{capitalised(the_cases(found, at))}.", *case_alone(found, at, number)]
    if found.technique.shape is Shape.BLOSSOM:
        sets, used = set_names(found), {link.members for link in case}
        own_sets = [set_line(members, sets, at) for members in sets if members in used]
        about = capitalised(ABOUT_SETS) if sets else f"{CELL_NAMES[found.choice]} must be one of its candidates."
        return [opening, about, *own_sets, case_lines(branches(found.links), sets)[number - 1], f"{_ending(move)}."]
    start = next(link for link in case if link.reason == ASSUMED)
    told = lines_of_cases(found.links)  # nothing, for a net that is only summed up
    own = told[number - 1] if told else [f"Case {number}: suppose that {claim(start)}."]
    return [opening, f"{capitalised(what_the_cases_are(found, at))}.", *own, f"{_ending(move)}."]


def _link_by_link(move: Move, case: list[Link], whole: Scene, is_last_case: bool) -> list[Scene]:
    found, sets, scenes = move.deduction, set_names(move.deduction), []
    in_full = case
    if found.technique.shape is Shape.CHAIN and found.clues:
        from sudoku.explaining.variants.rivals import links_in_full  # here, as a classic needs none of it

        in_full = links_in_full(found, move.before)
    for count, link in enumerate(case, 1):
        lines = [f"{conclusion(move)}.", _told(in_full[count - 1], found.links, sets), *_origins(link, move)]
        if link.members:
            lines.append(set_line(link.members, sets, move.before))
        is_end = is_last_case and count == len(case)
        if is_end:
            lines.append(f"{_ending(move)}.")
        scenes.append(
            whole._replace(
                place=f"{whole.place} {count} of {len(case)}",
                lines=lines,
                truths=_truths(case[:count]),
                latest=frozenset(_truths([link])),
                shows_outcome=is_end,
            )
        )
    return scenes


def _origins(link: Link, move: Move) -> list[str]:
    """Where a link's clues come from, if they are not drawn."""
    if not link.clues:
        return []
    from sudoku.explaining.origins import origin_lines  # here, as a classic needs none of it

    return origin_lines(link.clues, move.before)


def _told(link: Link, links: Sequence[Link], sets: SetNames) -> str:
    """One link, with all that it follows from, so that it can be read alone."""
    if link.reason == ASSUMED:
        return f"Suppose that {claim(link)}."
    if link.places:
        places = f"{link.by} has {link.digit} in {cells(link.places, 'or')}"
        consequence = f"{places}, and {claim(link)}, as it sees {'both' if len(link.places) == 2 else 'them all'}"
    elif link.members:
        consequence = f"{claim(link)}, as {sets[link.members]} can lack only one digit"
    elif link.technique or (link.is_true and len(link.cells) == 1):
        consequence = f"{claim(link)}, {why_it_holds(link)}"
    elif link.reason == IN_CELL:
        consequence = f"it is not {link.digit}"
    else:
        consequence = f"{claim(link)} ({reason_of(link)})"
    if not link.parents:
        return f"{consequence}."
    return f"{listed(claim(links[parent]) for parent in link.parents)}, so {consequence}."


def _ending(move: Move) -> str:
    found, last = move.deduction, move.deduction.links[-1]
    if found.technique.shape is Shape.CHAIN and found.clues:
        from sudoku.explaining.variants.rivals import ending_of_rule_chain  # here, as a classic needs none of it

        return ending_of_rule_chain(found, move.before)
    if found.technique.shape is Shape.CHAIN:
        return ending_of_chain(found, move.before, set_names(found))
    if found.technique.shape is Shape.BLOSSOM:
        return ending_of_blossom(found)
    if len(cases_of(found)) > 1:
        return f"In every case {claim(last)}"
    opposite = last._replace(is_true=not last.is_true)
    return f"It cannot be both that {claim(opposite)} and that {claim(last)}, so the start was wrong"
