"""What every candidate rules out by static links, found at once on bit sets.

The result shows which assumptions can lead anywhere, so that only those get a tree. Only classics need it.
"""

from sudoku.kernel.logic.choices import candidate_of, cases_of
from sudoku.kernel.logic.layout import CLASSIC_CHOICES, Geometry, Search
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import SIZE
from sudoku.terms import FIRST_UNIT_CHOICE


@routine
def choice_of(geometry: Geometry, candidate: int, kind: int) -> int:
    """The choice that holds a candidate: in its box, row or column for kinds 0 to 2, and in its cell for kind 3."""
    return (
        candidate // 9 if kind == 3 else FIRST_UNIT_CHOICE + 9 * geometry.units_of[candidate // 9][kind] + candidate % 9
    )


@routine
def find_reach(search: Search) -> None:
    geometry = search.board.now.geometry
    now, members, reach, count = search.board.now, search.members, search.reach, 0
    for cell in range(81):
        if SIZE[now.masks[cell]] < 2:
            continue
        for digit in bits(now.masks[cell]):
            search.numbers[9 * cell + digit], search.candidates[count] = count, 9 * cell + digit
            count += 1
    words = search.words = count + 63 >> 6
    for word in range(words):
        for choice in range(CLASSIC_CHOICES):
            members[choice][word] = 0
    for number in range(count):
        for kind in range(4):
            members[choice_of(geometry, search.candidates[number], kind)][number >> 6] |= 1 << (number & 63)
    for number in range(count):
        for word in range(words):
            rivals = 0
            for kind in range(4):
                rivals |= members[choice_of(geometry, search.candidates[number], kind)][word]
            reach[number][word] = rivals
        reach[number][number >> 6] ^= 1 << (number & 63)
    # Warshall's closure: ruling a candidate out makes its only alternative true, and so rules out all that the
    # alternative rules out.
    follows = members[CLASSIC_CHOICES]
    for number in range(count):
        candidate, alternatives = search.candidates[number], 0
        for kind in range(4):
            choice = choice_of(geometry, candidate, kind)
            if SIZE[cases_of(now, choice)] != 2:
                continue
            for case in bits(cases_of(now, choice)):
                other = candidate_of(geometry, choice, case)
                if other != candidate and SIZE[now.masks[other // 9]] > 1:
                    for word in range(words):
                        follows[word] = reach[search.numbers[other]][word] | (follows[word] if alternatives else 0)
                    alternatives += 1
        if not alternatives:
            continue
        for source in range(count):
            if reach[source][number >> 6] >> (number & 63) & 1:
                for word in range(words):
                    reach[source][word] |= follows[word]


@routine
def rules_out(search: Search, candidate: int, other: int) -> bool:
    number = search.numbers[other]
    return search.reach[search.numbers[candidate]][number >> 6] >> (number & 63) & 1 == 1


@routine
def cases_agree(search: Search, choice: int) -> bool:
    """Whether some candidate is ruled out by every case of a choice."""
    geometry = search.board.now.geometry
    for word in range(search.words):
        common = -1
        for case in bits(cases_of(search.board.now, choice)):
            candidate = candidate_of(geometry, choice, case)
            is_open = SIZE[search.board.now.masks[candidate // 9]] > 1
            common &= search.reach[search.numbers[candidate]][word] if is_open else 0
        if common:
            return True
    return False
