"""Killers, jigsaws, diagonals and windows in pictures, and the marks that are not read."""

import numpy as np
import pytest

import sudoku as library
from sudoku.photo.division import Division, Group
from sudoku.photo.sight import grids_in
from sudoku.photo.variants import grid_of
from sudoku.reading import Options, Skipped, read_stream
from tests.command import ROOT, objects, on_terminal, sudoku
from tests.photo.drawing import BLACK, BLUE, FONT, board, ruled_board, saved, snapshot, typed, validated
from tests.samples import EMPTY, MULTIPLE, PUZZLE, changed
from tests.training import boards, variants
from tests.training.glyphs import typeset


def puzzles_in(path, rules=None):
    """Each record's puzzle, or its fault."""
    with open(path, "rb") as file:
        return [
            batch.reading(i)
            for batch in read_stream(file.read, Options(rules=rules), Skipped())
            for i in range(len(batch))
        ]


KILLER, JIGSAW, DIAGONAL = (
    puzzles_in(ROOT / "puzzles" / f"{name}.txt")[0] for name in ("killer", "jigsaw", "diagonal")
)
CAGES = [list(rule.cells) for rule in KILLER.rules]
TOTALS = {rule.cells[0]: rule.numbers[0] for rule in KILLER.rules}
REGIONS = [np.flatnonzero(np.equal(JIGSAW.rules[0].numbers, region)).tolist() for region in range(9)]


def digits_of(puzzle):
    return puzzle.as_text()[:81]


def solution_of(puzzle):
    return library.to_string(library.solve(puzzle.as_text()).solution)


def killer(image=None, totals=TOTALS, **style):
    image = ruled_board() if image is None else image
    return variants.draw_cages(np.random.default_rng(1), image, CAGES, totals, FONT, variants.CageStyle(**style))


def thinly_ruled():
    image = np.full((boards.SIDE, boards.SIDE, 3), 245, np.float32)
    boards.rule(image, 1, 1, 110, 110)
    return image


def tinted(image, groups):
    for number, group in enumerate(groups):
        colour = np.array([1 - 0.11 * (number // 3**channel % 3) for channel in range(3)])
        for left, top in map(boards.corner_of, group):
            image[top : top + boards.CELL, left : left + boards.CELL] *= colour
    return image


KILLERS = {
    "dashed": killer,
    "dark": lambda: 255 - killer(),
    "solid and round": lambda: killer(gap=0, rounding=0.08),
    "tinted": lambda: killer(tinted(ruled_board(), CAGES), width=0),
    "turned": lambda: np.rot90(killer()),
    "photographed": lambda: snapshot(killer(height=0.24, width=0.03), 4, has_small_print=True, curl=4),
}


@pytest.mark.parametrize("style", KILLERS)
def test_a_killer_is_read_in_each_style(style, tmp_path):
    assert puzzles_in(saved(KILLERS[style](), tmp_path / "a.png")) == [KILLER]


@pytest.mark.parametrize("has_givens", [False, True])
def test_a_killers_wrong_entry_is_named(has_givens, tmp_path):
    solution = solution_of(KILLER)
    givens = solution[76:].rjust(81, ".") if has_givens else EMPTY
    entries = changed(solution[:20].ljust(81, "."), r1c2=int(solution[1]) % 9 + 1)
    (row,) = validated(saved(killer(board(givens, entries)), tmp_path / "a.png"))
    assert (row["puzzle"][:81], row["status"], row["wrong_cells"]) == (givens, "wrong", ["r1c2"])


def test_a_misprinted_total_is_not_repaired_and_the_map_can_be_corrected(tmp_path):
    path = saved(killer(totals=TOTALS | {0: 15}), tmp_path / "a.png")
    (fault,) = puzzles_in(path)
    assert "add up to 406" in fault
    assert "17 digits" not in fault
    corrected = fault.split("as text: ")[1].replace("a=15", "a=14")
    assert library.to_string(library.solve(corrected).solution) == solution_of(KILLER)
    shown = on_terminal("solve", path, "--format", "line", typed=["14\n", "r1c2 14\n"], env={"NO_COLOR": "1"})
    assert ("┏15━━━━━━━━━┳12━" in shown, "which cage is meant" in shown, "@cages" in shown) == (True, True, False)
    assert shown.splitlines()[-1].split()[0] == solution_of(KILLER)


def test_a_killer_may_leave_cells_out(tmp_path):
    cages = CAGES[::2]
    image = typed(ruled_board(), solution_of(KILLER)[:54].ljust(81, "."), height=0.45)
    variants.draw_cages(
        np.random.default_rng(1), image, cages, {c[0]: TOTALS[c[0]] for c in cages}, FONT, variants.CageStyle()
    )
    (puzzle,) = puzzles_in(saved(image, tmp_path / "a.png"))
    assert puzzle.rules == KILLER.rules[::2]


@pytest.mark.parametrize("is_photo", [False, True])
@pytest.mark.parametrize("by_tints", [False, True])
def test_a_jigsaw_is_read_by_its_walls_or_its_tints(by_tints, is_photo, tmp_path):
    image = tinted(thinly_ruled(), REGIONS) if by_tints else variants.draw_walls(thinly_ruled(), REGIONS, 0.08, BLACK)
    typed(image, digits_of(JIGSAW))
    assert puzzles_in(saved(np.rot90(snapshot(image, 4)) if is_photo else image, tmp_path / "a.png")) == [JIGSAW]


def test_a_jigsaw_with_a_wall_missing_is_never_taken_for_a_classic(tmp_path):
    image = variants.draw_walls(thinly_ruled(), [REGIONS[0] + REGIONS[1], *REGIONS[2:]], 0.08, BLACK)
    (reading,) = puzzles_in(saved(typed(image, digits_of(JIGSAW)), tmp_path / "a.png"))
    assert reading == JIGSAW or "the regions cannot be read safely" in reading


@pytest.mark.parametrize(("colour", "gap"), [(BLACK, 0), (BLUE, 0.08)])
def test_diagonals_are_a_rule_and_do_not_disturb_the_digits(colour, gap, tmp_path):
    image = board(digits_of(DIAGONAL))
    variants.draw_diagonals(image, 0.03, colour, gap=gap)
    assert puzzles_in(saved(image, tmp_path / "a.png")) == [DIAGONAL]


def test_what_print_draws_is_read_back(tmp_path):
    windoku = sudoku("generate", "--rules", "windoku", "--seed", 1).stdout.strip()
    texts = [KILLER.as_text(), JIGSAW.as_text(), DIAGONAL.as_text(), windoku]
    sudoku("print", "-o", tmp_path / "a.pdf", stdin="\n".join(texts))
    assert [puzzle.as_text() for puzzle in puzzles_in(tmp_path / "a.pdf")[:4]] == texts
    assert [row["status"] for row in objects("batch", tmp_path / "a.pdf")] == ["unique"] * 8


def with_thermometers(image):
    variants.draw_paths(np.random.default_rng(1), image, 0.25, (207, 207, 207))


def with_dots(image):
    variants.draw_signs(np.random.default_rng(3), image, FONT)


def with_shaded_cells(image):
    tinted(image, [[], [], [], [], [cell for cell in range(4, 81, 5) if MULTIPLE[cell] == "."]])


def with_clues_around(image):
    for cell in (1, 4, 6):
        boards.stamp(image, typeset(FONT, "12"), cell, 0.26, BLACK, (0.5, -0.3))
        boards.stamp(image, typeset(FONT, "7"), 9 * cell, 0.26, BLACK, (-0.3, 0.5))


@pytest.mark.parametrize("mark", [with_thermometers, with_dots, with_shaded_cells, with_clues_around])
def test_with_marks_that_are_not_read_only_a_proper_puzzle_passes(mark, tmp_path):
    paths = []
    for grid in (MULTIPLE, PUZZLE):
        mark(image := board(grid))
        paths.append(saved(np.pad(image, ((40, 40), (40, 40), (0, 0)), "edge"), tmp_path / f"{len(paths)}.png"))
    assert "this may be a variant" in puzzles_in(paths[0])[0]
    assert [puzzle.as_text() for puzzle in puzzles_in(paths[1])] == [PUZZLE]


def test_the_classic_rules_may_be_named_to_say_that_marks_mean_nothing(tmp_path):
    with_dots(image := board(MULTIPLE))
    assert [puzzle.as_text() for puzzle in puzzles_in(saved(image, tmp_path / "a.png"), rules=())] == [MULTIPLE]


def test_a_cage_that_a_person_types_takes_its_cells_from_the_others():
    division = Division((Group((0, 1, 2), 14), Group((3, 12), 12)))
    told = division.with_group(division.group_typed("r1c3, R1C4 r2c4 17", None))
    assert told.groups == (Group((0, 1), 14), Group((2, 3, 12), 17))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("r1c2 40", "the cage at r1c1 has 3 cells, so its total is from 6 to 24, not 40"),
        ("r1c1 r1c3 9", "the cells of the cage at r1c1 are not joined"),
        ("r1c1 r1c2", "a cage needs one total"),
        ("r0c1 9", "a cell is named by its row and column, from r1c1 to r9c9"),
    ],
)
def test_a_cage_that_cannot_be_is_refused_in_the_drawings_terms(text, message):
    with pytest.raises(library.PuzzleError, match=f"^{message}$"):
        Division((Group((0, 1, 2), 14),)).group_typed(text, None)


def remarks_on(image, folder):
    puzzles = library.read(saved(image, folder / "a.png"))
    assert not puzzles.faults
    return " ".join(puzzles.remarks)


def test_a_settled_total_is_told_with_its_value(tmp_path):
    image = killer(totals={cell: total for cell, total in TOTALS.items() if cell})
    assert "1 total could not be read surely; the rules gave 14 for the cage at r1c1" in remarks_on(image, tmp_path)


def with_a_short_thermometer(image):
    left, top = boards.corner_of(60)
    image[top + boards.CELL * 3 // 8 : top + boards.CELL * 5 // 8, left + 20 : left + boards.CELL * 5 // 2] = 204
    return image


def test_marks_that_a_proper_puzzle_does_without_are_mentioned(tmp_path):
    with_dots(dotted := board(PUZZLE))
    variants.draw_diagonals(crossed := board(PUZZLE), 0.03, BLUE)
    for image in (dotted, crossed, killer(with_a_short_thermometer(ruled_board()))):
        assert "has marks that were not read" in remarks_on(image, tmp_path)
    assert "marks" not in remarks_on(killer(), tmp_path)


@pytest.mark.parametrize("has_a_doubt", [False, True])
@pytest.mark.parametrize("rule", ["@cage", "@diagonal"])
def test_marks_are_blamed_before_the_cages_or_the_digits_of_a_variant(rule, has_a_doubt):
    image = with_a_short_thermometer(ruled_board())
    if rule == "@cage":
        totals = {cells[0]: TOTALS[cells[0]] for cells in CAGES[::2]}
        variants.draw_cages(np.random.default_rng(1), image, CAGES[::2], totals, FONT, variants.CageStyle())
    else:
        variants.draw_diagonals(typed(image, digits_of(DIAGONAL)[:54].ljust(81, ".")), 0.03, BLACK)
    (sight,) = grids_in(image := np.uint8(image))
    sight.digits[54:] = np.eye(10)[0]
    if has_a_doubt:
        sight.digits[79, :2] = 0.7, 0.3
    grid = grid_of(image, sight, named=None)
    assert grid.lacks_rules
    assert rule in grid.transcript.puzzle.as_text() + (grid.division.as_text() if grid.division else "")


def test_play_asks_about_the_cages_before_the_board_opens(tmp_path):
    path = saved(killer(totals=TOTALS | {0: 15}), tmp_path / "a.png")
    shown = on_terminal("play", path, typed=["\n"], env={"TERM": "xterm"})
    assert shown.index("cage> ") < shown.index("the cages cannot be read safely")
