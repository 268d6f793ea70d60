"""Variants through `explain`, `rate` and their kin. The steps themselves are checked in tests/logic/."""

import io
import re
from itertools import combinations

import pytest
from pypdf import PdfReader

import sudoku
from sudoku.engine.reasoning import deduce
from sudoku.grid import CELL_NAMES
from sudoku.techniques import CODES, TECHNIQUES
from sudoku.writing.hints import draw_candidates, draw_digits, draw_hint
from sudoku.writing.pictures import figures, steps
from sudoku.writing.pictures.pages import Pages
from sudoku.writing.pictures.shapes import Label
from tests import command
from tests.reading.helpers import lines
from tests.samples import PUZZLE, SOLUTION, changed
from tests.variants.test_commands import DIAGONAL, FILES, GIVENS, TEXTS, solution_of

KILLER = TEXTS["killer"]
ROWS_AS_REGIONS = "@regions " + "".join(letter * 9 for letter in "abcdefghi")
COLUMNS_AS_REGIONS = "@regions " + "abcdefghi" * 9


def test_rules_may_be_in_the_text_or_added():
    assert sudoku.explain(GIVENS, 1, rules="diagonal") == sudoku.explain(DIAGONAL, 1) != []
    assert sudoku.nudge(GIVENS, rules="diagonal") == sudoku.nudge(DIAGONAL)
    assert sudoku.rate(GIVENS, rules="diagonal") == sudoku.rate_many([GIVENS], rules="diagonal")[0]
    centre = "." * 40 + "5" + "." * 40
    assert [sudoku.candidates(centre, rules=rules)[0, 0, 4] for rules in (None, "diagonal")] == [True, False]
    rows = command.objects("explain", "--rules", "diagonal", "--steps", 1, stdin=lines(GIVENS, GIVENS))
    assert {row["puzzle"] for row in rows} == {DIAGONAL}


def test_a_variant_has_the_grade_of_its_hardest_step_and_no_score():
    records = command.objects("rate", *FILES.values(), "--max-score", 1)
    for text, record in zip(TEXTS.values(), records, strict=True):
        hardest = max((TECHNIQUES[CODES[step.technique]] for step in sudoku.explain(text)), key=lambda t: t.teaching)
        assert (record["grade"], record["technique"]) == (hardest.grade, hardest.name)
        assert (record["score"], record["pearl"], record["diamond"]) == (None, None, None)
        assert sudoku.rate(text).to_dict().items() <= record.items()


def test_an_expert_variant_names_its_hardest_technique_or_says_that_it_is_not_finished(monkeypatch):
    (text,) = sudoku.generate(rules="windoku", grade="expert", seed=1)
    rating = sudoku.rate(text)
    assert TECHNIQUES[CODES[rating.technique]].grade == "expert"
    assert rating.technique in {step.technique for step in sudoku.explain(text)}

    monkeypatch.setattr(deduce, "QUICK", deduce.SINGLES)
    left = next(step for step in sudoku.explain(text) if step.technique == "reveal").grid.count(".")
    rating = sudoku.rate(text)
    assert (rating.grade, rating.technique, rating.cells_left) == ("expert", "reveal", left)
    assert rating.reason.startswith(f"the techniques do not finish it, and stop with {left} cells left")


def test_a_booklet_shows_the_grade(tmp_path):
    command.sudoku("print", FILES["diagonal"], "-o", tmp_path / "x.pdf")
    assert sudoku.rate(DIAGONAL).grade in PdfReader(tmp_path / "x.pdf").pages[0].extract_text()


def test_an_answer_is_gone_on_from_or_its_mistake_is_named():
    solution = solution_of(KILLER)
    attempt = solution[:40] + "." * 41
    assert sudoku.explain(KILLER, moves=1, answer=attempt)[0].grid == attempt
    with pytest.raises(sudoku.PuzzleError, match="r1c1"):
        sudoku.nudge(KILLER, changed(attempt, r1c1=int(solution[0]) % 9 + 1))


def test_marks_carry_the_rules_and_serve_as_an_answer():
    shown = command.sudoku("explain", FILES["killer"], "--moves", 20, "--marks").stdout
    following = sudoku.explain(KILLER, moves=21)[20]
    assert solution_of(shown) == solution_of(KILLER)
    assert (sudoku.candidates(shown) == sudoku.candidates(draw_candidates(following._move.before))).all()
    (step,) = sudoku.explain(KILLER, moves=1, answer=shown)
    assert all(digit in (".", now) for digit, now in zip(following.grid, step.grid, strict=True))
    first, last = command.objects("explain", FILES["killer"], "--moves", 1, "--marks")
    assert first["puzzle"] == KILLER
    assert last["puzzle"][81:] == KILLER[81:]


@pytest.mark.parametrize("name", TEXTS)
def test_every_grid_of_a_hint_fits_and_reads_back(name):
    solution = solution_of(TEXTS[name])
    for step in sudoku.explain(TEXTS[name])[::5]:
        for drawn in (draw_hint(step._move, False, 79), draw_digits(step._move.before, False)):
            assert max(len(line) for line in drawn.splitlines() if line[0] != "@") < 80
            assert solution_of(drawn) == solution


@pytest.mark.parametrize("rules", ["@no-boxes", ROWS_AS_REGIONS, COLUMNS_AS_REGIONS, "@no-boxes @cage 9 r9c1"])
def test_a_frame_with_few_walls_reads_back(rules):
    text = f"{changed(SOLUTION, r1c1=0)} {rules.replace('9 r9c1', f'{SOLUTION[72]} r9c1')}"
    drawn = command.sudoku("validate", text, "-f", "grid").stdout
    assert list(sudoku.read(drawn.encode())) == list(sudoku.read(text.encode()))


@pytest.mark.parametrize(
    ("puzzle", "technique", "reason"),
    [
        (DIAGONAL, "unique rectangle", "only for classic puzzles: a variant's rules may forbid the swap"),
        (PUZZLE, "law of leftovers", "only for variants with cages"),
        (TEXTS["jigsaw"], "Sue de Coq", "only for puzzles with 3x3 boxes"),
    ],
    ids=["variant", "classic", "jigsaw"],
)
def test_a_technique_that_does_not_hold_says_why(puzzle, technique, reason):
    done = command.sudoku("explain", puzzle, "--technique", technique)
    assert (done.returncode, done.stdout, reason in done.stderr) == (0, "", True)
    assert sudoku.explain(puzzle, technique=technique) == []


def test_drawings_are_said_to_be_unused():
    text = f"{DIAGONAL} @drawings"
    assert "drawings and colours were not used" in command.sudoku("explain", text, "--nudge").stderr
    assert "drawings and colours were not used" in command.sudoku("rate", text).stdout


def test_too_many_rules_for_the_techniques_are_malformed_and_the_run_goes_on():
    pairs = [(CELL_NAMES[a], CELL_NAMES[b], int(SOLUTION[a]), int(SOLUTION[b])) for a, b in combinations(range(81), 2)]
    rules = [f"@greater {a} {b}" if x > y else f"@greater {b} {a}" for a, b, x, y in pairs if x != y]
    rules += [f"@weighted-sum {x + 2 * y} 1 2 {a} {b}" for a, b, x, y in pairs[:1400]]
    crowded = f"{PUZZLE} {' '.join(rules)}"
    assert sudoku.solve(crowded).status == "unique"
    for order in (["rate"], ["explain", "--moves", 1]):
        first, second = command.objects(*order, stdin=lines(crowded, DIAGONAL))
        assert (first["status"], second["status"]) == ("malformed", "unique")
        assert "clues for hints and grades" in first["message"]
    with pytest.raises(sudoku.PuzzleError, match="too many rules"):
        sudoku.nudge(crowded)


def test_a_steps_picture_has_the_totals_clear_of_the_candidates():
    (step,) = sudoku.explain(KILLER, moves=1)
    assert "Cages: no digit repeats" in step._repr_svg_()
    labels = [shape for shape in figures.step_figure(step._move).shapes if isinstance(shape, Label)]
    totals = [label for label in labels if label.is_bold]
    assert sorted(label.text for label in totals) == sorted(re.findall(r"@cage (\d+)", KILLER))
    candidates = [label for label in labels if label.text.isdigit() and not label.is_bold]
    for total in totals:
        near = [own for own in candidates if abs(own.at[0] - total.at[0]) < total.size]
        assert min(abs(own.at[1] - total.at[1]) for own in near) > 0.73 * near[0].size


def test_a_long_caption_goes_on_over_pages_with_no_line_lost():
    (step,) = sudoku.explain(KILLER, moves=1)
    links = [f"Link number {number}." for number in range(200)]
    pages = Pages(file := io.BytesIO(), "Steps", "a5")
    steps._lay_out(pages, "Steps", iter([figures.step_figure(step._move, "\n".join([*links, ""]))]))
    assert pages.finish() > 3
    text = "".join(page.extract_text() for page in PdfReader(file).pages)
    assert re.findall(r"Link number \d+\.", text) == links
