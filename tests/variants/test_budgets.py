"""No record holds up or ends a run: each has limits on its rules and a budget for its work."""

import threading
from itertools import combinations, islice
from random import Random

import pytest

import sudoku
from sudoku.batch import Record, batch_of
from sudoku.engine import effort
from sudoku.engine.effort import Budget
from sudoku.engine.reasoning.path import moves_through
from sudoku.engine.reasoning.position import Position
from sudoku.engine.solving import solve
from sudoku.engine.solving.solve import solve_batch, solve_one
from sudoku.grid import CELL_NAMES, cells_from_string
from sudoku.kernel.search.job import GAVE_UP
from sudoku.kernel.search.run import search
from sudoku.puzzle import Puzzle, from_masks
from sudoku.questions.explain import Extent
from sudoku.questions.solve import solve_in_parts
from sudoku.questions.step_rows import Telling
from sudoku.questions.traces import Assignment, explain_many
from sudoku.reading.text.paragraphs import MOST_LINES
from sudoku.variants.formats.text import read_rules
from tests import command
from tests.samples import CASES, EMPTY, MULTIPLE, PUZZLE, SOLUTION, listed, table

HARD_MARKS = (CASES / "variants" / "marks-unsolvable.txt").read_text().strip()
SUKAKU = table("sukaku.tsv")
NEEDS_NESTING = SUKAKU[1]["marks"]
NESTED_NET = "dynamic forcing chain (+ forcing chains)"
TOO_MANY = " ".join("@renban " + " ".join(cells) for cells in islice(combinations(CELL_NAMES, 4), 4097))


def marked(text):
    """From 729 characters."""
    return from_masks([sum(1 << i for i in range(9) if text[9 * cell + i] != ".") for cell in range(81)])


def as_marks(grid):
    """The grid, but with one wrong digit rubbed out of a blank so that it counts as pencil marks."""
    cells = ["123456789" if cell == "." else "." * (int(cell) - 1) + cell + "." * (9 - int(cell)) for cell in grid]
    cells[grid.index(".")] = "123456789".replace(grid[0], ".")
    return "".join(cells)


def long_sums():
    random = Random(1)
    sums = [random.sample(range(81), 30) for _ in range(100)]
    return " ".join(
        f"@sum {sum(int(SOLUTION[cell]) for cell in cells)} {' '.join(CELL_NAMES[cell] for cell in cells)}"
        for cells in sums
    )


def batch_with(*puzzles):
    return batch_of(*(Record(line, puzzle) for line, puzzle in enumerate(puzzles, 1)))


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(effort, "DEFAULT_WORK", 5_000_000)


@pytest.mark.parametrize("name", ["batch", "count", "validate"])
def test_a_record_with_too_many_rules_is_malformed_and_the_others_are_answered(name):
    records = command.objects(name, stdin=f"{PUZZLE}\n{EMPTY} {TOO_MANY}\n{PUZZLE}\n")
    assert [(r["line"], r["status"]) for r in records] == [(1, "unique"), (2, "malformed"), (3, "unique")]
    assert "the limit is 4,096" in records[1]["message"]


@pytest.mark.parametrize(
    ("rule", "count", "limit"), [("@all-pairs 12", 70, "200,000 pairs"), ("@between", 1200, "2,097,152 table")]
)
def test_the_library_names_the_limit(rule, count, limit):
    random = Random(1)
    rules = " ".join(f"{rule} {' '.join(random.sample(CELL_NAMES, 81))}" for _ in range(count))
    with pytest.raises(sudoku.PuzzleError, match=f"the limit is {limit}"):
        sudoku.solve(f"{EMPTY} {rules}")


@pytest.mark.parametrize(
    ("lines", "status"), [(MOST_LINES, "conflict"), (MOST_LINES + 1, "malformed"), (3 * MOST_LINES, "malformed")]
)
def test_a_paragraph_is_one_record_however_long(lines, status):
    rows = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
    rules = ["@odd r1c1"] * (lines - 1) + ["@even r1c1"]
    records = command.objects("batch", stdin="\n".join([*rows, *rules, PUZZLE, ""]))
    assert [(r["line"], r["status"]) for r in records] == [(1, status), (10 + lines, "unique")]
    assert ("limit of 2,000 lines" in records[0]["message"]) == (status == "malformed")


def test_a_map_past_the_limit_belongs_to_its_paragraph():
    regions = ["".join(str(row // 3 * 3 + column // 3 + 1) for column in range(9)) for row in range(9)]
    lines = ["@odd r1c1"] * (MOST_LINES + 5) + ["@regions", *regions, "@diagonal", "", PUZZLE, ""]
    assert [r["status"] for r in command.objects("batch", stdin="\n".join(lines))] == ["malformed", "unique"]


def test_the_classic_search_gives_up_only_on_marks():
    batch = batch_with(marked(HARD_MARKS), Puzzle(cells_from_string(listed(CASES / "nested.txt")[0])))
    found = search(batch.puzzles, batch.packed_marks(), limit=2, cap=1)
    assert list(found.counts) == [GAVE_UP, 1]
    assert found.guesses[1] > 1


def test_hard_marks_are_settled_by_the_variants_search():
    assert sudoku.solve(HARD_MARKS).message.startswith("no digit repeats, but there is no solution")
    assert sudoku.validate(HARD_MARKS).status == "unsolvable"
    assert sudoku.count(HARD_MARKS) == 0
    assert list(sudoku.solutions(HARD_MARKS)) == []


def test_usual_sukaku_stay_in_the_classic_search_and_either_search_agrees(monkeypatch):
    batch = batch_with(*(marked(case["marks"]) for case in SUKAKU))
    classic = solve_batch(batch)
    assert not classic.variant_results
    monkeypatch.setattr(effort, "QUICK_GUESSES_WITH_MARKS", 1)
    handed_over = solve_batch(batch, jobs=2)
    assert len(handed_over.variant_results) > len(SUKAKU) // 2
    assert handed_over.codes == classic.codes
    for index, case in enumerate(SUKAKU):
        if case["status"] == "unique":
            assert handed_over.solution(index) == cells_from_string(case["solution"])


def test_marks_that_are_handed_over_are_counted_and_listed_in_full(monkeypatch):
    monkeypatch.setattr(effort, "QUICK_GUESSES_WITH_MARKS", 1)
    marks = as_marks(MULTIPLE)
    assert sudoku.count(marks) == 15
    assert sorted(sudoku.to_strings(list(sudoku.solutions(marks)))) == sorted(
        sudoku.to_strings(list(sudoku.solutions(MULTIPLE)))
    )


def test_an_undecided_record_keeps_no_solution_that_the_classic_search_found():
    batch = batch_with(*(marked(case["marks"]) for case in SUKAKU))
    checked = 0
    for most in (30, 300, 1000):
        found = search(batch.puzzles, batch.packed_marks(), limit=2, keep=1, cap=most)
        verdicts = solve_batch(batch, max_guesses=most)
        for index in range(len(batch)):
            if verdicts.status(index) == "undecided" and found.solutions[82 * index]:
                checked += 1
                assert verdicts.solution(index) is None
    assert checked


@pytest.mark.parametrize("name", ["batch", "count", "validate", "rate", "explain"])
def test_commands_keep_to_max_guesses_for_marks(name):
    records = command.objects(name, "--max-guesses", 50, stdin=f"{HARD_MARKS}\n{SOLUTION}\n")
    assert [record["status"] for record in records] == ["undecided", "unique"]
    assert "after 50 guesses" in records[0]["message"]


def test_solve_keeps_to_max_guesses_for_marks():
    (record,) = command.objects("solve", "--max-guesses", 50, stdin=HARD_MARKS)
    assert record["status"] == "undecided"


def test_the_library_keeps_to_max_guesses_for_marks():
    assert sudoku.solve(HARD_MARKS, max_guesses=50).status == "undecided"
    for call in (sudoku.count, sudoku.rate, sudoku.explain):
        with pytest.raises(sudoku.Undecided):
            call(HARD_MARKS, max_guesses=50)
    easy_but_endless = as_marks("1" + "." * 80)
    with pytest.raises(sudoku.Undecided):
        sudoku.count(easy_but_endless, limit=10**6, max_guesses=2000)
    with pytest.raises(sudoku.Undecided):
        list(islice(sudoku.solutions(easy_but_endless, max_guesses=2000), 10**4))


def test_earlier_results_do_not_wait_for_a_long_search(monkeypatch):
    first_is_written, search_long = threading.Event(), solve._search_long

    def once_written(*arguments):
        assert first_is_written.wait(command.PATIENCE)
        return search_long(*arguments)

    monkeypatch.setattr(solve, "_search_long", once_written)
    plain = Puzzle(cells_from_string(PUZZLE))
    reports = solve_in_parts(batch_with(plain, marked(SUKAKU[0]["marks"]), marked(HARD_MARKS), plain), keep=2)
    assert next(reports).lines().decode().split() == [SOLUTION, SUKAKU[0]["solution"]]
    first_is_written.set()
    (rest,) = reports
    assert (rest.batch.lines, rest.lines().decode().split()) == ([3, 4], ["unsolvable", SOLUTION])


@pytest.mark.usefixtures("small_budget")
def test_the_default_budget_is_work_and_an_explicit_one_is_guesses():
    costly = Puzzle(bytes(81), rules=read_rules(long_sums()))
    default, explicit = Budget(), Budget(3000)
    assert solve_one(costly, budget=default).status == solve_one(costly, budget=explicit).status == "undecided"
    assert default.guesses < 1000
    assert explicit.guesses == 3000
    assert sudoku.count(f"{EMPTY} @diagonal", limit=10_000) == 10_000  # more guesses than either, but cheap ones


@pytest.mark.usefixtures("small_budget")
def test_the_default_budget_ends_at_one_place_for_any_number_of_jobs():
    messages = set()
    for jobs in (1, 3):
        with pytest.raises(sudoku.Undecided) as stop:
            sudoku.count(f"{EMPTY} @diagonal", jobs=jobs)
        messages.add(str(stop.value))
    assert len(messages) == 1
    assert sudoku.count(f"{EMPTY} @diagonal", limit=200_000, max_guesses=0) == 200_000


def test_the_searches_for_one_answer_share_a_budget():
    puzzle, answer = f"{EMPTY} @diagonal", SOLUTION
    assert sudoku.validate(puzzle, answer).status == "wrong"
    assert sudoku.solve(puzzle, max_guesses=300).status == "multiple"
    assert sudoku.validate(puzzle, answer, max_guesses=300).status == "undecided"


@pytest.mark.usefixtures("small_budget")
def test_a_rating_of_marks_is_undecided_past_the_budget():
    with pytest.raises(sudoku.Undecided, match="the rating stopped"):
        sudoku.rate(NEEDS_NESTING)
    ratings = sudoku.rate_many([NEEDS_NESTING, PUZZLE], max_guesses=10**9)
    assert list(ratings.statuses) == ["undecided", "unique"]
    assert ratings[0] is None


def test_a_rating_has_no_budget_for_givens_or_with_max_guesses_0(monkeypatch):
    puzzle = listed(CASES / "nested.txt")[0]
    expected = sudoku.rate(puzzle)
    monkeypatch.setattr(effort, "DEFAULT_WORK", 0)
    assert sudoku.rate(puzzle) == sudoku.rate(as_marks(puzzle), max_guesses=0) == expected
    with pytest.raises(sudoku.Undecided):
        sudoku.rate(as_marks(puzzle))


def test_each_digit_of_an_explanation_draws_on_what_earlier_ones_left(monkeypatch):
    puzzle = Puzzle(cells_from_string(listed(CASES / "nested.txt")[1]))
    start, solution = Position.at(puzzle, givens_decide=False), solve_one(puzzle).solution_cells

    def has_reveal(budget):
        return "reveal" in [move.deduction.technique.name for move in moves_through(start, solution, budget)]

    monkeypatch.setattr(effort, "DEFAULT_WORK", 15_000_000)  # enough for one way through, and not for two
    default, endless = Budget(), Budget(0)
    assert [has_reveal(default), has_reveal(default)] == [False, True]
    assert [has_reveal(endless), has_reveal(endless)] == [False, False]


def test_a_list_of_one_technique_is_undecided_past_the_budget(monkeypatch):
    monkeypatch.setattr(effort, "DEFAULT_WORK", 100_000)
    with pytest.raises(sudoku.Undecided, match="the search for every"):
        sudoku.explain(NEEDS_NESTING, technique=NESTED_NET)
    batch = batch_with(marked(NEEDS_NESTING), Puzzle(cells_from_string(SOLUTION)))
    reports = explain_many(batch, 1, Extent.asked(None, None, NESTED_NET), Telling.TABLE, Assignment.rows)
    assert [status for report in reports for status in report.statuses()] == ["undecided", "unique"]
