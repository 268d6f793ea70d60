import hashlib
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import sudoku
from sudoku.engine.making import generate
from sudoku.engine.making.make_variants import VariantMaker
from sudoku.variants.formats.text import read_rules
from sudoku.variants.judge import broken_rules
from tests import command
from tests.variants import by_hand

KINDS = ["diagonal", "windoku", "anti-knight", "jigsaw", "killer"]
PAIRS = [",".join(pair) for pair in combinations(KINDS, 2)]
GRADES = ["easy", "medium", "hard", "expert"]
WRITTEN_AS = {"jigsaw": "regions", "killer": "cage"}


@cache
def made(rules):
    return sudoku.generate(30, rules=rules, seed=1, jobs=1)


def givens_of(line):
    return [mark != "." for mark in line[:81]]


@pytest.mark.parametrize("rules", [*KINDS, *PAIRS, "killer,diagonal,windoku"])
def test_a_variant_has_its_rules_and_one_solution_that_needs_no_guess(rules):
    for line in sudoku.generate(4 if rules in KINDS else 1, rules=rules, seed=2):
        result, found = sudoku.solve(line), read_rules(line[81:])
        assert {rule.kind for rule in found} == {WRITTEN_AS.get(name, name) for name in rules.split(",")}
        assert result.status == "unique"
        assert broken_rules(result.solution_cells, found) == []
        if "killer" in rules or "jigsaw" not in rules:
            assert by_hand.solve(line) == sudoku.to_string(result.solution)
        if "killer" not in rules:
            assert sudoku.rate(line).grade in ("easy", "medium")


@pytest.mark.parametrize("rules", ["diagonal", "anti-knight", "jigsaw", "killer"])
def test_each_grade_is_the_one_that_rate_gives_and_needs_no_reveal(rules):
    lines = sudoku.generate(rules=rules, grade=GRADES, seed=3, jobs=1)
    ratings = sudoku.rate_many(lines)
    assert (ratings.grades.tolist(), [rating.cells_left for rating in ratings]) == (GRADES, [0] * 4)
    assert by_hand.solve(lines[3]) is None
    if rules != "killer":
        assert [bool(by_hand.solve(line, ["singles"])) for line in lines] == [True, False, False, False]


def test_a_grade_is_kept_when_givens_are_put_back_and_a_table_shows_it():
    order = ["--rules", "diagonal", "--grade", "hard", "--clues", 30, "--symmetry", "rotate180", "--seed", 1]
    (record,) = command.objects("generate", *order)
    assert (record["grade"], record["score"], sum(givens_of(record["puzzle"]))) == ("hard", None, 30)
    assert sudoku.rate(record["puzzle"]).to_dict().items() <= record.items()


def test_the_solver_by_hand_does_not_guess():
    needs_chains = sudoku.to_string(sudoku.generate(grade="expert", seed=1)[0])
    assert by_hand.solve(needs_chains) is None
    assert by_hand.solve(made("diagonal")[0].removesuffix(" @diagonal")) is None


@pytest.mark.parametrize(
    ("rules", "technique"),
    [("diagonal", "locked candidates"), ("diagonal", "subsets"), ("killer", "innies and outies")],
)
def test_some_puzzles_need_each_of_the_harder_techniques(rules, technique):
    others = [name for name in by_hand.TECHNIQUES if name != technique]
    assert any(by_hand.solve(line, others) is None for line in made(rules))


def test_a_killer_has_no_givens_and_connected_cages_of_mostly_two_to_four_cells():
    sizes = Counter()
    for line in made("killer"):
        cages = by_hand.Sheet(line).cages
        assert not any(givens_of(line))
        assert sorted(cell for cage in cages for cell in cage) == by_hand.CELLS
        assert all(map(by_hand.is_connected, cages))
        assert sum(len(cage) == 1 for cage in cages) <= 2
        sizes.update(map(len, cages))
    assert max(sizes) <= 5
    assert min(sizes[2], sizes[3], sizes[4]) > 0.1 * sizes.total() > sizes[1] + sizes[5]


def test_a_jigsaws_regions_are_connected_and_varied():
    regions = [region for line in made("jigsaw") for region in by_hand.Sheet(line).regions]
    assert all(len(region) == 9 and by_hand.is_connected(region) for region in regions)
    assert not set(regions) & {*by_hand.ROWS, *by_hand.COLUMNS, *by_hand.squares(range(7))}
    assert len(set(regions)) > 0.8 * len(regions)


@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        ("diagonal", "1fb36b5ec1cc"),
        ("windoku", "4bfc80b4d847"),
        ("anti-knight", "3f72f7ad046b"),
        ("jigsaw", "65a5465ab321"),
        ("killer", "97357b40e75a"),
    ],
)
def test_a_seed_is_pinned_for_any_jobs_and_number(rules, digest):
    assert hashlib.sha256("\n".join(made(rules)).encode()).hexdigest().startswith(digest)
    assert sudoku.generate(50, rules=rules, seed=1, jobs=3)[:30] == made(rules)


def test_rules_may_be_named_in_any_order_and_spelling():
    expected = sudoku.generate(2, rules="anti-knight,killer", seed=1)
    assert sudoku.generate(2, rules=["Killer", "@anti knight", "killer"], seed=1) == expected


def test_clues_and_symmetry_are_as_ordered():
    for line in sudoku.generate(5, rules="jigsaw", clues=(28, 31), symmetry="rotate180", seed=1):
        assert 28 <= sum(givens_of(line)) <= 31
        assert givens_of(line) == givens_of(line)[::-1]
        assert sudoku.solve(line).status == "unique"
    assert sum(givens_of(sudoku.generate(rules="anti-knight", clues=14, seed=1)[0])) == 14


def test_no_two_variants_of_a_run_have_the_same_solution(monkeypatch):
    attempt = VariantMaker.attempt
    monkeypatch.setattr(VariantMaker, "attempt", lambda maker, name: attempt(maker, name[:-1]))
    assert len(set(sudoku.generate(5, rules="diagonal", seed=1))) == 5


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"rules": "thermo"}, "can be generated are diagonal, .* and not 'thermo'"),
        ({"rules": 3}, "must be names"),
        ({"rules": "jigsaw", "grade": "hard", "clues": 79}, "a puzzle is easy"),
        ({"rules": "jigsaw", "score": 2}, "not to a score or a technique"),
        ({"rules": "jigsaw", "technique": "X-wing"}, "not to a score or a technique"),
        ({"rules": "jigsaw", "pattern": "x" * 81}, "pattern is for classic puzzles"),
        ({"rules": "killer", "clues": 20}, "a killer has no givens"),
        ({"rules": "killer", "symmetry": "mirror"}, "a killer has no givens"),
        ({"rules": "diagonal", "clues": 7}, "from 8 to 81"),
        ({"rules": "diagonal,windoku,jigsaw"}, "choose two"),
    ],
)
def test_an_option_that_means_nothing_is_refused(order, reason):
    with pytest.raises(sudoku.PuzzleError, match=reason):
        sudoku.generate(**order)


def test_too_few_clues_are_given_up(monkeypatch):
    monkeypatch.setattr(generate, "MOST_VARIANT_TRIES", 40)
    with pytest.raises(sudoku.PuzzleError, match="found 0 of 1, and gave up after 40 tries"):
        sudoku.generate(rules="diagonal", clues=9, seed=1)


def test_the_command_makes_what_the_library_does_and_solve_takes_it():
    order = ["generate", "-n", 2, "--rules", "killer", "--rules", "jigsaw", "--seed", 1]
    lines = command.sudoku(*order).stdout
    assert lines.splitlines() == sudoku.generate(2, rules="jigsaw,killer", seed=1)
    keys = ("line", "puzzle", "status", "solution", "message")
    solved = [[record[key] for key in keys] for record in command.objects("batch", stdin=lines)]
    assert [[record[key] for key in keys] for record in command.objects(*order)] == solved
