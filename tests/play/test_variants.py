"""Variants on the board."""

import pytest

import sudoku
from sudoku.engine.reasoning.position import Position
from sudoku.explaining.origins import stages_of
from sudoku.explaining.walk import scenes_of
from sudoku.masks import digits_of
from sudoku.play import coach, opening, pages
from sudoku.play.allowed import first_candidates
from sudoku.play.board import View, draw_board
from sudoku.play.cell_rules import rules_at
from sudoku.play.game import Game, is_solved
from sudoku.play.layout import layout_for
from sudoku.play.signs import signs_of
from sudoku.puzzle import NO_DIGITS, NO_NOTES, Puzzle
from sudoku.terms import LEFTOVERS
from sudoku.variants.kinds import KINDS
from tests.play.player import JIGSAW, KILLER, START, play
from tests.samples import cell_index
from tests.variants.examples import example_of

SIZES = [(80, 24), (100, 34)]


def ruled(rules):
    return opening.game_in(f"{'.' * 81} {rules}").state


def lines_of(state, size=(80, 24)):
    layout = layout_for(*size, state.rules)
    assert layout.fits(*size)
    return draw_board(View(state, NO_NOTES, NO_NOTES), layout, has_colour=False).plain.splitlines()


def test_a_killer_and_a_jigsaw_show_their_walls_without_colour():
    assert [line[:21] for line in lines_of(KILLER)[1:4]] == [
        "  ┏15━━━┯18━━━━━━━━━━",
        "r1┃  ·  │  ·     ·  ┊",
        "  ┃     └─────┐     ┎",
    ]
    assert [line[:21] for line in lines_of(JIGSAW)[4:6]] == ["  ┃     ┏━━━━━┓     ┃", "r3┃  ·  ┃  ·  ┃  ·  ┃"]


def test_lines_dots_and_outside_clues_have_signs_beside_their_cells():
    lines = lines_of(ruled("@thermo r1c1 r1c2 r2c3 @black r1c1 r2c1 @greater r2c2 r2c1 @sandwich 12 r2 @sandwich 7 c2"))
    assert [line[:19] for line in lines[:5]] == [
        "              7    ",
        "     ┏━━c1━┯━━c2━┯━",
        "r1   ┃    ●→     │ ",
        "     ┠──●──┼─────↘─",
        "r2 12┃     <     │ ",
    ]


def test_a_diagonal_never_looks_like_a_line():
    shaded, dotted = ("".join(lines_of(ruled(f"@diagonal @whisper r8c4 r9c5{more}"))) for more in ("", " @windoku"))
    assert shaded.count("╲") == dotted.count("╲") == 1
    assert ("░" in shaded, "⋱" in shaded, "⋱" in dotted) == (True, False, True)


def test_without_colour_the_cells_with_two_candidates_do_not_look_like_the_cursor(monkeypatch):
    async def script(player):
        await player.send("a", "f", "b")
        assert player.sees("board").count("▒") == 2 * 3
        assert (player.style_at("r1c1").reverse, bool(player.style_at("r5c5").reverse)) == (True, False)

    monkeypatch.setenv("NO_COLOR", "1")
    play(ruled("@cage 4 r5c5 r5c6"), script)


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_rule_is_drawn_or_told_or_else_the_board_says_that_it_is_not(name):
    rule = example_of(name)
    state = Puzzle(NO_DIGITS, rules=(rule,))
    is_drawn = KINDS[name].look.mark is not None and rule not in signs_of(state.rules).unshown
    for size in SIZES:
        if is_drawn:
            plain = draw_board(View(Puzzle(NO_DIGITS), NO_NOTES, NO_NOTES), layout_for(*size, state.rules), False)
            assert lines_of(state, size) != plain.plain.splitlines()
    assert is_drawn or signs_of(state.rules).unshown == [rule] or rules_at(state, 1)
    assert all(cell in rules_at(state, cell)[0].cells for cell in rule.cells)
    assert KINDS[name].noun.lower() in pages.draw_rules(state).plain.lower()


@pytest.mark.parametrize(
    ("rules", "digits"),
    [
        ("@cage 4 r1c1 r1c2", [1, 3]),
        ("@thermo r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7", [1, 2, 3]),
        ("@black r1c1 r1c2", [1, 2, 3, 4, 6, 8]),
    ],
)
def test_candidates_are_filled_in_as_each_clue_allows(rules, digits):
    assert digits_of(first_candidates(ruled(rules))[0]) == digits


def test_an_entry_hides_the_candidates_that_its_cage_then_rules_out_until_it_is_cleared():
    async def script(player):
        await player.send("6", "a", "right")
        assert "r1c2 can be 4\n" in player.sees("coach")
        await player.send("left", "0", "right")
        assert "r1c2 can be 12346789\n" in player.sees("coach")

    play(ruled("@cage 10 r1c1 r1c2"), script)


@pytest.mark.parametrize("size", SIZES)
def test_the_panel_tells_a_cage_a_selections_total_and_a_broken_rule(size):
    async def script(player):
        assert "Cage of 15: 159 168 249 258 267 348 357 456" in player.sees("coach")
        assert player.style_at("r2c1").bgcolor == player.style_at("r2c2").bgcolor != player.style_at("r1c2").bgcolor
        await player.send("9")
        assert "Cage of 15, 6 left: 15 24\n" in player.sees("coach")
        await player.send("down", "8")
        assert "totals at least 18" in player.sees("coach")
        assert player.sees("board").count("!") == 2
        await player.send("c")
        assert "There is a mistake in" in player.sees("coach")
        await player.send("u", "u", *["right"] * 6, "shift+up", "shift+left", "shift+left", "shift+left")
        assert "2 whole cages: total 28\nLeft over: r1c4" in player.sees("coach")

    play(KILLER, script, size)


def test_tab_lights_up_an_innies_area_then_its_cages_and_then_its_result():
    async def script(player):
        await player.press("h", "h")
        assert "Innie: r9c9 is 2" in player.sees("coach")
        column = set(range(8, 81, 9))
        for words, lit in [
            ("Column 9 totals 45.", column),
            ("26 + 13 + 4 = 43.", column - {80}),
            ("45 - 43 = 2", {80}),
        ]:
            await player.send("tab")
            assert words in player.sees("coach")
            assert set(player.app.sitting.view().bright) == lit
        assert player.style_at("r9c9").bgcolor != player.style_at("r8c9").bgcolor
        assert "=2 " in player.sees("board").splitlines()[-2]

    play(KILLER, script)


def test_a_note_leaves_a_crowded_cells_candidates_in_sight():
    async def script(player):
        await player.send("a", "j", "4")
        assert "≠5⁴" in player.sees("board")

    play(ruled("@cage 10 r1c1 r1c2"), script)


def test_the_panel_gives_in_full_the_cells_of_a_step_that_are_cut_short():
    async def script(player):
        await player.send("h", "h")
        while "…" not in player.sees("board"):
            await player.send("h", "h", "h")
        move, told = player.app.sitting.advice.move, player.sees("coach").partition("In full:\n")[2].splitlines()
        assert len(told) >= player.sees("board").count("…")
        for name, marks in map(str.split, told):
            cell = cell_index(name)
            assert sorted(map(int, filter(str.isdigit, marks))) == digits_of(move.before.masks[cell])

    play(KILLER, script)


@pytest.mark.parametrize("puzzle", [KILLER, JIGSAW], ids=["killer", "jigsaw"])
def test_hints_finish_a_variant_and_each_working_is_true_of_its_solution(puzzle):
    game, workings = Game(puzzle), 0
    solution = [int(digit) for row in sudoku.solve(puzzle.as_text()).solution for digit in row]
    while not is_solved(game.state):
        move = coach.hint(game.state).move
        scenes = [scene for scene in scenes_of(move) if scene.is_arithmetic]
        if scenes and move.deduction.clues[0].sort != LEFTOVERS:
            area, cages = (sum(solution[cell] for cell in scene.lit) for scene in scenes[:2])
            assert scenes[0].lines[-1].endswith(f" {area}.")
            assert scenes[1].lines[-1].endswith(f" {cages}.")
            assert scenes[2].lines[-1].startswith(f"{max(area, cages)} - {min(area, cages)} = {abs(area - cages)},")
            if len(move.deduction.clues) == 1 and move.deduction.clues[0].total:
                assert scenes[-1].lines[-1].endswith(f" {sum(solution[cell] for cell in scenes[-1].lit)}.")
                assert not any(move.before.cells[cell] for cell in scenes[-1].lit)
        if scenes:
            assert set(scenes[2].lit) == set(scenes[0].lit) ^ set(scenes[1].lit)
            workings += 1
        game.apply(move)
    assert list(game.state.cells) == solution
    assert workings or puzzle is JIGSAW


def test_a_jigsaws_leftovers_are_shown_as_lines_then_regions_and_then_what_differs():
    clue = next(clue for clue in JIGSAW.geometry.clues if clue.sort == LEFTOVERS)
    lines, regions, rest = stages_of(clue, Position.at(JIGSAW, givens_decide=True))
    assert len(lines.lit) == len(regions.lit) == 9 * len(clue.leftovers.units)
    assert set(rest.lit) == set(lines.lit) ^ set(regions.lit) == set(clue.cells)


def test_a_rule_that_cannot_be_shown_is_named_and_an_improper_variant_can_be_played():
    async def script(player):
        assert "not a proper puzzle" in player.sees("coach")
        assert "cannot show 1 cage well" in player.sees("coach")
        await player.send("5", "l")
        assert (player.state.entries[0], any(player.state.givens)) == (5, False)
        assert "r1c2 + r2c2 = 9" in player.sees("coach")
        link = player.sees("coach").splitlines()[-1]
        assert opening.game_in(link).state.rules == player.state.rules
        await player.send("l")
        assert player.app.clipboard == link

    play(ruled("@cage 12 r1c1 r1c2 @cage 9 r1c2 r2c2"), script)


def test_the_menu_makes_a_variant_and_a_paste_opens_one():
    async def script(player):
        await player.send("n", "right", "right", "enter")
        assert [rule.kind for rule in player.state.rules] == ["regions"]
        await player.paste(KILLER.as_text())
        assert player.state == KILLER
        await player.send("g")
        assert all(kind in player.sees("board") for kind in ("classic", "jigsaw", "killer"))

    play(START, script)
