"""The board, played through Textual's pilot."""

import threading

import pytest

import sudoku
from sudoku.masks import BIT
from sudoku.play import clock, coach, saves
from sudoku.play.game import is_solved
from sudoku.play.saved import Saved, as_text
from sudoku.puzzle import NO_DIGITS, Puzzle, from_masks
from tests.play.player import START, play
from tests.reading.helpers import records
from tests.samples import BOXED, PUZZLE, ROOT, SOLUTION, packed

MARKS = (ROOT / "puzzles" / "marks.txt").read_text()


def test_a_hard_ending_is_played_by_hints_alone():
    told = []

    async def script(player):
        await player.press("h")
        assert "Try this technique: X-wing, in columns 2 and 6. When two rows" in player.sees("coach")
        await player.press("escape")
        while not is_solved(player.state):
            await player.press("h", "h")
            told.append((player.sees("coach"), player.sees("board")))
            await player.press("h")
        assert player.sees("coach").startswith("Solved!")
        assert f"with {len(told)} hints" in player.sees("coach")

    play(records(MARKS)[0].puzzle, script)
    assert all((": remove" in text) == ("-" in board) for text, board in told)
    assert any(": remove" in text and "*" in board for text, board in told)
    assert not list(saves.unfinished())


def test_true_notes_are_no_mistake_get_hints_and_are_resumed():
    async def script(player):
        await player.type_in("r2c1", "m", "9", "down", "9", "c")
        assert "right so far" in player.sees("coach")
        assert player.sees("board").count("⁹") == 2
        await player.press("h")
        assert player.app.sitting.advice == coach.hint(START)

    state = play(START, script).game.state
    assert (state.notes[9], state.notes[18], state.has_marks) == (BIT[9], BIT[9], False)
    assert saves.resumed(START)[0] == state


def test_a_mistake_in_an_entry_or_among_candidates_is_named():
    async def script(player):
        await player.press("right", "9", "h")
        assert "mistake in r1c2" in player.sees("coach")
        assert "!" in player.sees("board")
        await player.press("u", "a", "m", "7", "c")
        assert "missing from the pencil marks in r1c2" in player.sees("coach")
        await player.press("question_mark")
        assert str(player.app.sitting.file.path) in player.sees("coach")

    play(START, script)


def test_a_paste_opens_a_game_or_says_why_not_and_the_one_before_is_kept():
    async def script(player):
        await player.press("right", "7")
        begun = player.state
        for text, reason in [
            (f"{BOXED} @diagonl", "did you mean @diagonal"),
            (BOXED[:80], "found 80"),
            (f"{BOXED}\n{PUZZLE}", "more than one puzzle"),
            ("[bold]\x1b[2J", "not opened"),
        ]:
            await player.paste(text)
            assert reason in player.sees("coach")
            assert player.state == begun
        await player.paste((ROOT / "puzzles" / "boxed.txt").read_text().replace("\n", "\r"))
        assert player.state == Puzzle(packed([BOXED]))
        await player.paste(MARKS)
        assert player.state == records(MARKS)[0].puzzle
        noted = START._replace(notes=(0, BIT[3], *START.notes[2:]))
        await player.paste(as_text(Saved(noted, hints=3)))
        assert (player.state, player.app.sitting.hints) == (noted, 3)
        await player.press("u")
        await player.paste(f":0000:x:1+7{PUZZLE[2:]}:::")
        assert player.state == begun

    play(START, script)
    assert len(saves.all_paths()) == 4


def test_a_new_game_is_made_and_the_list_leads_back():
    async def script(player):
        await player.press("right", "7", "n", "pageup", "down", "enter")
        assert player.sees("coach").startswith("Medium")
        (saves.new_path()).write_text("no game")
        await player.press("g")
        assert "55 open" in player.sees("board")
        assert "1 other file" in player.sees("board")
        await player.press("down", "enter")

    assert play(START, script).game.state.entries[1] == 7


def test_a_game_that_cannot_be_saved_says_so_and_is_not_replaced(tmp_path):
    async def script(player):
        await player.press("right", "7")
        await player.paste(BOXED)
        assert "cannot be saved" in player.sees("coach")

    (tmp_path / "sudoku-games").write_text("a file, where the folder should be")
    assert play(START, script).game.state.entries[1] == 7


def test_the_clock_stands_still_in_a_pause_and_at_the_end_and_is_resumed(monkeypatch):
    now = [0]
    monkeypatch.setattr(clock, "monotonic", lambda: now[0])
    nearly = START.with_entries(packed(["1." + SOLUTION[2:]]))

    async def first(player):
        now[0] += 65
        await player.press("p")
        now[0] += 1000
        assert player.sees("board") == "Paused at 1:05"
        await player.press("p")
        now[0] += 5

    async def second(player):
        await player.press("right", "7")
        now[0] += 1000
        await player.press("left")
        assert "took 1:10, with no hints" in player.sees("coach")

    play(nearly, first)
    play(nearly, second)


def test_the_cursor_or_the_filter_lights_a_digit_and_the_tally_counts():
    async def script(player):
        lit = []
        for keys in (["left", "right"], ["right"], ["f", "7"], ["right"], ["f", "0"]):
            await player.press(*keys)
            lit.append(player.app.sitting.view().lit_digit)
        assert (lit, player.state) == ([1, 0, 7, 7, 4], START)
        assert "left " + " ".join(str(9 - PUZZLE.count(digit)) for digit in "123456789") in player.sees("coach")

    play(START, script)


def test_tab_goes_through_a_chain_link_by_link():
    position = "5.2.81..61.89...2.7.432.81.31724..589451.8.3228653.1.467.8..241821...56.45.612.8."

    async def script(player):
        await player.press("h", "h")
        assert [player.sees("board").count(sign) for sign in "+~^-"] == [3, 3, 1, 1]
        await player.press("tab", "tab")
        assert "Link 2 of 6" in player.sees("coach")
        assert [player.sees("board").count(sign) for sign in "+~^-"] == [1, 1, 1, 0]
        await player.press("shift+tab")
        assert "Suppose that r5c5 is not 7." in player.sees("coach")

    play(Puzzle(packed([position])), script)


@pytest.mark.parametrize("size", [(80, 24), (80, 23), (100, 36), (140, 45)])
def test_the_board_fits_and_a_click_moves_to_its_cell(size):
    async def script(player):
        lines = player.sees("board").splitlines()
        assert len(lines) < size[1]
        assert max(map(len, lines)) < size[0] - 22
        y = next(y for y, line in enumerate(lines) if line.startswith("r7"))
        await player.pilot.click(offset=(lines[0].index("c4"), y))
        assert player.app.sitting.selection.cursor == 6 * 9 + 3

    play(START, script, size)


def test_givens_are_typed_in_and_the_game_starts_once_they_are_a_puzzle():
    async def script(player):
        await player.press("1", "enter")
        assert "not a proper puzzle" in player.sees("coach")
        for cell, digit in enumerate(PUZZLE):
            player.app.sitting.selection.move_to(cell)
            await player.press(*digit.strip("."))
        await player.press("enter", "space", "space", "7")

    state = play(Puzzle(NO_DIGITS), script, is_editing=True).game.state
    assert (state.givens, state.entries[1]) == (START.givens, 7)


def test_a_doubtful_given_is_marked_and_can_be_typed_over():
    async def script(player):
        assert "?" in player.sees("board")
        await player.press("1")
        assert "?" not in player.sees("board")

    assert play(Puzzle(packed(["7" + PUZZLE[1:]])), script, doubts=[0]).game.state.givens == START.givens


def test_keys_work_while_a_hint_is_sought_and_a_late_hint_is_dropped(monkeypatch):
    may_answer, real = threading.Event(), coach.hint
    monkeypatch.setattr(coach, "hint", lambda state: may_answer.wait() and real(state))

    async def script(player):
        await player.pilot.press("h")
        assert "Thinking" in player.sees("coach")
        await player.pilot.press("right", SOLUTION[1])
        may_answer.set()
        await player.wait()

    sitting = play(START, script)
    assert (sitting.game.state.entries[1], sitting.advice.move, sitting.hints) == (7, None, 0)


def test_a_pencil_mark_does_not_replace_a_doubtful_given():
    async def script(player):
        await player.press("m", "2")

    assert play(START, script, doubts=[0]).game.state == START


def test_a_digit_typed_while_the_givens_are_checked_is_an_entry(monkeypatch):
    may_answer, real = threading.Event(), coach.check
    monkeypatch.setattr(coach, "check", lambda state: may_answer.wait() and real(state))

    async def script(player):
        await player.pilot.press("enter", "right", "7")
        may_answer.set()

    state = play(START, script, is_editing=True).game.state
    assert (state.givens, state.entries[1]) == (START.givens, 7)


def test_a_cell_that_has_lost_its_right_candidate_never_passes_for_unmarked():
    wrong = int(SOLUTION[3])
    start = START._replace(marks=(None, BIT[7] | BIT[9], *[None] * 79))

    async def script(player):
        await player.type_in("r1c2", "m", "7", "9")
        assert "last candidate" in player.sees("coach")

    assert play(start, script).game.state.marks[1] == BIT[9]
    hidden = START._replace(marks=(None, BIT[wrong], *[None] * 79)).with_entries(
        packed([PUZZLE[:3] + SOLUTION[3] + PUZZLE[4:]])
    )
    assert "missing from the pencil marks in r1c2" in coach.check(hidden).text
    assert sudoku.validate(as_text(Saved(hidden))).wrong_cells == ("r1c2",)


def test_no_given_is_blamed_for_a_grid_of_candidates():
    masks = START.candidates
    masks[1] = BIT[9]
    advice = coach.check(from_masks(masks))
    assert (advice.is_proper, advice.text) == (False, coach.BROKEN_CANDIDATES)


def test_a_check_does_not_pass_over_a_blank_that_was_hard_to_read():
    async def script(player):
        await player.press("c")
        assert "hard to read" in player.sees("coach")

    play(START, script, doubts=[1])


def test_doubts_are_named_and_outlast_quitting_until_they_are_confirmed():
    async def still_in_doubt(player):
        await player.send("c")
        assert player.sees("coach").count("hard to read in r1c2 and r1c4") == 1
        assert (player.sees("board").count("?"), "mistake" in player.sees("coach")) == (2, False)

    async def confirm(player):
        await still_in_doubt(player)
        await player.send("y", "u")
        await still_in_doubt(player)
        await player.send("y")

    async def confirmed(player):
        await player.send("c")
        assert ("?" in player.sees("board"), "mistake in r1c2" in player.sees("coach")) == (False, True)

    misread = START.with_entries(packed([PUZZLE[:1] + "9" + PUZZLE[2:]]))
    play(misread, still_in_doubt, doubts=[1, 3])
    play(misread, confirm)
    play(misread, confirmed, doubts=[1, 3])


def test_an_entry_that_was_hard_to_read_is_not_called_a_mistake():
    async def script(player):
        await player.press("c")
        assert "hard to read" in player.sees("coach")
        await player.press("right", "9", "c")
        assert "mistake in r1c2" in player.sees("coach")

    play(START.with_entries(packed([PUZZLE[:1] + "9" + PUZZLE[2:]])), script, doubts=[1])
