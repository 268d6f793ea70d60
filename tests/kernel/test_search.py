import random
from functools import cache
from itertools import combinations

import pytest

from sudoku.grid import LINE, cells_to_string
from sudoku.kernel.search.job import CONFLICT, NOT_A_GRID, STATES
from sudoku.kernel.search.run import search
from tests import reference
from tests.samples import CASES, ROOT, SOLUTION, listed, packed, random_grid, shuffled, table

WIDTHS = [8, 16, 32]
CLIMBED = {case["puzzle"]: int(case["count"]) for case in table("climbed.tsv")}
FEW_GUESSES = 1200  # about 4 ms when one puzzle has the kernel to itself


@cache
def sample():
    rng = random.Random(1)
    grids = [random_grid(rng) for _ in range(400)]
    return grids, [reference.solutions(grid, 5) for grid in grids]


def found_by(found, task):
    starts = (LINE * (len(found.counts) * i + task) for i in range(found.counts[task]))
    return [cells_to_string(bytes(found.solutions[start : start + 81])) for start in starts]


def test_the_sample_has_every_outcome():
    grids, expected = sample()
    assert {len(solutions) for solutions in expected} >= {0, 1, 2, 5}
    assert {reference.has_conflict(g) for g, solutions in zip(grids, expected, strict=True) if not solutions} == {
        True,
        False,
    }


@pytest.mark.parametrize("lanes", WIDTHS)
@pytest.mark.parametrize(
    "size", [lambda n: 0, lambda n: 1, lambda n: n - 1, lambda n: n, lambda n: n + 1, lambda n: 400]
)
def test_the_kernel_agrees_with_the_reference(lanes, size):
    grids, expected = (values[: size(lanes)] for values in sample())
    found = search(packed(grids), limit=5, keep=5, lanes=lanes)
    assert list(found.counts) == [
        CONFLICT if reference.has_conflict(g) else len(s) for g, s in zip(grids, expected, strict=True)
    ]
    for task, grid in enumerate(grids):
        solutions = found_by(found, task)
        assert len(set(solutions)) == len(solutions)
        assert all(reference.is_solution(grid, solution) for solution in solutions)


@pytest.mark.parametrize(("lanes", "jobs"), [(8, 1), (16, 3), (32, 2)])
def test_a_result_depends_on_its_puzzle_alone(lanes, jobs):
    grids = sample()[0] + listed(CASES / "stalls.txt") + [*CLIMBED]
    random.Random(lanes).shuffle(grids)
    together = search(packed(grids), limit=2, keep=2, lanes=lanes, jobs=jobs)
    for task, grid in enumerate(grids):
        alone = search(packed([grid]), limit=2, keep=2)
        assert (together.guesses[task], found_by(together, task)) == (alone.guesses[0], found_by(alone, 0))


def test_a_job_longer_than_one_call_loses_no_task():
    grids = sample()[0]
    assert (
        list(search(packed(grids) * 400, limit=2, jobs=2).counts) == list(search(packed(grids), limit=2).counts) * 400
    )


@pytest.mark.parametrize("grid", listed(CASES / "stalls.txt"))
def test_a_known_stall_is_settled_in_few_guesses_however_it_is_permuted(grid):
    rng = random.Random(grid)
    found = search(packed([grid] + [shuffled(grid, rng) for _ in range(150)]), limit=2)
    assert set(found.counts) == {0}
    assert max(found.guesses) < FEW_GUESSES


@pytest.mark.parametrize("grid", CLIMBED)
def test_the_worst_grids_from_hill_climbing_stay_bounded(grid):
    rng = random.Random(grid)
    found = search(packed([grid] + [shuffled(grid, rng) for _ in range(50)]), limit=2)
    assert set(found.counts) == {CLIMBED[grid]}
    assert max(found.guesses) < FEW_GUESSES


@pytest.mark.parametrize("lanes", WIDTHS)
def test_a_swap_spares_guesses_and_changes_no_result(lanes):
    rng = random.Random(2)
    full = [reference.solutions(grid, 1)[0] for grid in listed(ROOT / "puzzles" / "expert.txt")[:5]]
    thinned = ["".join(digit if rng.random() < 0.35 else "." for digit in grid) for grid in full * 200]
    tasks = packed(thinned + listed(ROOT / "puzzles" / "expert.txt") + [*CLIMBED])
    quick, plain = (search(tasks, limit=2, keep=keep, lanes=lanes) for keep in (1, 2))
    assert set(plain.counts) >= {1, 2}
    assert (quick.counts, quick.solutions) == (plain.counts, plain.solutions[: len(quick.solutions)])
    assert sum(quick.guesses) < sum(plain.guesses)


@pytest.mark.parametrize("lanes", WIDTHS)
@pytest.mark.parametrize("byte", [10, 15, 16, 17, 128, 255])
def test_a_byte_that_is_no_digit_spoils_only_its_own_puzzle(lanes, byte):
    good = packed(listed(ROOT / "puzzles" / "easy.txt")[:1])
    tasks = b"".join(good[:cell] + bytes([byte]) + good[cell + 1 :] + good for cell in range(81))
    found = search(tasks, limit=2, keep=1, lanes=lanes)
    assert list(found.counts) == [NOT_A_GRID, 1] * 81
    assert found.solutions == (bytes(LINE) + search(good, limit=2, keep=1).solutions) * 81


@pytest.mark.parametrize("lanes", WIDTHS)
def test_a_repeat_is_a_conflict_exactly_when_its_cells_share_a_unit(lanes):
    pairs = list(combinations(range(81), 2))
    grids = ["".join(str(sum(pair) % 9 + 1) if cell in pair else "." for cell in range(81)) for pair in pairs]
    together = {pair for unit in reference.UNITS for pair in combinations(sorted(unit), 2)}
    counts = search(packed(grids), limit=1, lanes=lanes).counts
    assert list(counts) == [CONFLICT if pair in together else 1 for pair in pairs]


def test_states_are_aligned_for_the_widest_vector():
    assert 8 * STATES % (2 * max(WIDTHS)) == 0  # x86 would crash, and Arm would not notice


@pytest.mark.parametrize("lanes", WIDTHS)
def test_puzzles_that_end_together_are_all_written(lanes):
    rng = random.Random(3)
    full = [shuffled(SOLUTION, rng) for _ in range(500)]
    grids = ["".join(digit if rng.random() < 0.55 else "." for digit in grid) for grid in full]
    found = search(packed(grids), limit=2, keep=2, lanes=lanes)
    for task, grid in enumerate(grids):
        solutions = found_by(found, task)
        assert solutions == found_by(search(packed([grid]), limit=2, keep=2), 0)
        assert solutions == [full[task]] or len(set(solutions)) == 2


@pytest.mark.parametrize("excess", [-1, 1])
def test_a_buffer_of_the_wrong_length_is_refused(excess):
    tasks = packed([SOLUTION] * 2)
    with pytest.raises(ValueError, match="masks must have 324 bytes"):
        search(tasks, bytes(324 + excess), limit=1)
    with pytest.raises(ValueError, match=f"into must have {4 * LINE} bytes"):
        search(tasks, limit=2, keep=2, into=memoryview(bytearray(4 * LINE + excess)))
