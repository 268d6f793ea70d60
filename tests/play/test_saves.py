"""Saved games: their text, the folder, and those that version 0.3 wrote."""

import os
import random
import re
import shutil
from pathlib import Path

import pytest

import sudoku as library
from sudoku.folders import games_folder
from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT, digits_of
from sudoku.play import coach, saves
from sudoku.play.game import Game, shown_candidates
from sudoku.play.line import as_line
from sudoku.play.saved import DamagedSave, Saved, as_printed, as_text, from_text
from sudoku.result import Grade
from sudoku.variants.rule import Blurb
from tests.command import objects, sudoku
from tests.play.player import JIGSAW, KILLER, START, play
from tests.reading.helpers import records
from tests.samples import BOXED, PUZZLE, ROOT, SOLUTION

OLD = ROOT / "tests" / "play" / "saved-by-0.3"


def entered(*moves):
    game = Game(START)
    for cell, digit in moves:
        game.enter(cell, digit)
    return game.state


def with_a_true_note():
    """Box 1 has its 9 in r2c1 or r3c1, and it is not in the first."""
    game = Game(START)
    game.switch_marks([9], 9)
    game.switch_marks([18], 9)
    return game


def test_any_game_is_saved_whole_on_a_line_that_hodoku_takes():
    rng, game, path = random.Random(1), Game(START), saves.new_path()
    for turn in range(200):
        cell, digit = rng.randrange(81), rng.randint(0, 9)
        if turn % 3:
            game.switch_marks([cell], digit)
        else:
            game.enter(cell, digit)
        if turn == 100:
            game.fill_candidates()
        saves.save(saved := Saved(game.state, Grade.HARD, turn, turn // 9), path)
        assert saves.load(path) == saved
        (line,) = path.read_text().splitlines()
        assert (line.count(":"), line.count(",")) in [(0, 0), (6, 0), (7, 0)]


def test_notes_are_never_deleted_candidates_and_are_printed_on_quitting():
    state = with_a_true_note().state
    assert as_line(state) == as_printed(START) == PUZZLE
    assert from_text(as_printed(state)).state == state


def test_every_command_reads_a_saved_game_with_notes():
    saves.save(Saved(with_a_true_note().state, Grade.HARD, 75, 2), path := saves.new_path())
    for command in ("solve", "batch", "validate", "count", "rate", "explain", "canonical", "dedupe", "minimize"):
        assert objects(command, path)[0].get("status", "unique") in ("unique", "read")
    assert sudoku("shuffle", path).returncode == sudoku("print", path, "-o", path.with_suffix(".pdf")).returncode == 0


def test_a_saved_game_is_read_as_givens_and_an_attempt():
    game = with_a_true_note()
    game.fill_candidates()
    game.enter(1, 9)
    saves.save(Saved(game.state), path := saves.new_path())
    assert objects("validate", path)[0]["wrong_cells"][0] == objects("explain", path)[0]["wrong_cells"][0] == "r1c2"
    assert objects("solve", path)[0]["solution"] == SOLUTION
    assert "checked" not in sudoku("validate", path).stderr


@pytest.mark.parametrize("puzzle", [START, KILLER, JIGSAW], ids=["classic", "killer", "jigsaw"])
def test_marks_are_the_players_even_before_the_first_entry(puzzle):
    game, solution = Game(puzzle), library.solve(puzzle.as_text()).solution
    game.fill_candidates()
    cell = next(cell for cell, mask in enumerate(shown_candidates(game.state)) if mask.bit_count() > 1)
    game.switch_marks([cell], int(solution[cell // 9][cell % 9]))
    for text in (as_text(Saved(game.state, Grade.HARD, 2)), as_printed(game.state)):
        assert library.to_string(library.solve(text).solution) == library.to_string(solution)
        assert library.validate(text).wrong_cells == (CELL_NAMES[cell],)
        assert shown_candidates(from_text(text).state) == shown_candidates(game.state)
    assert library.solve(as_line(game.state)).status == "unsolvable"


@pytest.mark.parametrize("rules", ["", " @cage 8 r1c1 r1c2"])
def test_a_saved_puzzle_that_needs_its_pencil_marks_keeps_them(rules):
    marks = tuple(BIT[int(digit)] for digit in SOLUTION)
    state = from_text("." * 81 + rules).state._replace(marks=marks)
    assert library.to_string(library.solve(as_text(Saved(state))).solution) == SOLUTION


def test_opening_another_puzzle_keeps_the_game_and_opening_its_own_resumes_it():
    state = with_a_true_note().state
    saves.save(Saved(state), path := saves.new_path())
    other = records((ROOT / "puzzles" / "marks.txt").read_text())[0].puzzle
    assert saves.resumed(other)[0] == other
    assert saves.resumed(other)[1] != path
    assert saves.resumed(START) == saves.adopted(Saved(state)) == (state, path)
    other_notes = START._replace(notes=(0, BIT[7], *state.notes[2:]))
    assert saves.adopted(Saved(other_notes, seconds=9))[0] == other_notes
    assert [saves.load(own).seconds for own in saves.all_paths() if own != path] == [9]


def test_two_boards_on_one_game_both_keep_their_moves():
    saves.save(Saved(START), path := saves.new_path())
    first, second, idle = saves.SaveFile(path), saves.SaveFile(path), saves.SaveFile(path)
    first.keep(Saved(entered((1, 7))))
    second.keep(Saved(entered((3, 2))))
    first.keep(Saved(entered((1, 7), (5, 3))))
    idle.keep(Saved(START, seconds=60))
    assert {state for state, _ in saves.unfinished()} == {entered((1, 7), (5, 3)), entered((3, 2))}


def test_bad_files_among_the_saves_stop_nothing_and_are_left_alone():
    saves.save(Saved(START), path := saves.new_path())
    bad = {"empty": b"", "binary": b"\xff\xfe\0", "prose": b"hello", "two": f"{PUZZLE}\n{BOXED}\n".encode()}
    bad |= {"bad-rule": f"{PUZZLE} @diagonl".encode(), "long": b"1" * 10**6, "deep": b"[" * 5000}
    for name, data in bad.items():
        (games_folder() / f"{name}.txt").write_bytes(data)
    (games_folder() / "folder.txt").mkdir()
    if hasattr(os, "mkfifo"):
        os.mkfifo(games_folder() / "pipe.txt")
        (games_folder() / "dangling.txt").symlink_to("nowhere")
    assert list(saves.unfinished()) == [(START, path)]
    saves.SaveFile(games_folder() / "prose.txt").keep(Saved(START))
    assert (games_folder() / "prose.txt").read_bytes() == b"hello"


def test_a_save_that_an_editor_has_rewritten_is_the_same_game():
    saved = Saved(with_a_true_note().state, Grade.EASY, 5)
    games_folder().mkdir()
    (path := saves.new_path()).write_text(as_text(saved) + "\r\n", "utf-8-sig", newline="")
    assert saves.load(path) == saved


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("no-marks", "marks"),
        ("candidates", "marks"),
        ("from-a-grid-of-candidates", "marks"),
        ("notes", "notes"),
        ("notes-then-all", "notes"),
    ],
)
def test_a_game_of_the_last_release_opens_whole_and_no_true_note_is_a_mistake(name, kind):
    text = (OLD / f"{name}.txt").read_text()
    games_folder().mkdir()
    shutil.copy(OLD / f"{name}.txt", games_folder())
    state, path = next(saves.unfinished())

    async def script(player):
        assert ("earlier version" in player.sees("coach")) == (kind == "notes")
        await player.press("c")
        assert "right so far" in player.sees("coach")
        await player.press("h")
        assert "Try this technique" in player.sees("coach")

    assert play(state, script, path=path).game.state == saves.load(path).state == state
    assert state.cells == records(text)[0].puzzle.cells
    masks = getattr(state, kind)
    kept = {CELL_NAMES[cell]: "".join(map(str, digits_of(mask))) for cell, mask in enumerate(masks) if mask}
    assert kept == dict(re.findall(r"(r\dc\d)=(\d+)", text))
    assert saves.resumed(records(text)[0].puzzle) == (state, path)
    assert objects("validate", path)[0]["status"] == "unique"


def test_a_save_whose_comment_is_damaged_is_neither_opened_without_its_notes_nor_overwritten():
    path, text = saves.new_path(), as_text(Saved(with_a_true_note().state)) + " my best game"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    with pytest.raises(DamagedSave):
        from_text(text)
    saves.SaveFile(path).keep(Saved(START))
    assert path.read_text() == text
    assert from_text(f"{PUZZLE} # Game 5").state == START


def test_candidates_that_a_wrong_entry_hides_are_not_filled_in_again():
    game = Game(START._replace(marks=(None, BIT[7], *[None] * 79)))
    game.enter(3, 7)
    game.fill_candidates()
    assert game.state.marks[1] == BIT[7]


def test_a_game_of_version_0_4_opens_whole():
    games_folder().mkdir()
    text = Path(shutil.copy(OLD.with_name("saved-by-0.4") / "both-kinds-of-marks.txt", games_folder())).read_text()
    state, path = next(saves.unfinished())

    async def script(player):
        assert player.sees("coach").startswith("Easy  0:3")
        await player.send("u")

    sitting = play(state, script, path=path)
    assert as_text(sitting.as_saved()._replace(seconds=36)) == text.strip()


@pytest.mark.parametrize("puzzle", [KILLER, JIGSAW], ids=["killer", "jigsaw"])
def test_a_variants_save_is_that_game_to_the_board_and_to_the_library(puzzle):
    game = Game(puzzle._replace(blurb=Blurb("A: b, # c", "\N{SNOWMAN}\x1b", "100% sums")))
    game.fill_candidates()
    assert as_line(game.state) == puzzle.as_text()
    while not game.state.is_game:
        game.apply(coach.hint(game.state).move)
    cell = game.state.cells.index(0)
    right = library.solve(puzzle.as_text()).solution[cell // 9][cell % 9]
    game.switch_marks([cell], next(digit for digit in digits_of(shown_candidates(game.state)[cell]) if digit != right))
    game.colour([3, 4], 2)
    game.colour([3], 9, digit=5)
    saves.save(saved := Saved(game.state, colours=game.colours), path := saves.new_path())
    assert saves.load(path) == saved
    assert saves.load(path).state.blurb[:3] == game.state.blurb[:3]
    assert saves.resumed(puzzle) == saves.resumed(from_text(as_line(game.state)).state) == (game.state, path)
    assert saves.resumed(puzzle._replace(rules=()))[1] != path
    read = records(path.read_text())[0].puzzle
    assert (read.rules, read.cells, shown_candidates(read)) == (
        puzzle.rules,
        game.state.cells,
        shown_candidates(game.state),
    )
    assert library.validate(path.read_text()).status == "unique"


@pytest.mark.parametrize("damage", ["", "[", "[]", '{"now":1}', "another game", "a bad move"])
def test_a_game_opens_without_a_history_that_is_not_its_own(damage):
    game, file = Game(START), saves.SaveFile(saves.new_path())
    game.enter(1, 7)
    file.keep(Saved(game.state), game.history)
    assert saves.SaveFile(file.path).history_from(game.state).past
    if damage == "another game":
        game.enter(3, 2)
        saves.save(Saved(game.state), file.path)
    else:
        text = game.history.as_text().replace('"entries",1,0', '"entries",1,300') if damage == "a bad move" else damage
        file.path.with_suffix(".undo").write_text(text)
    history = saves.SaveFile(file.path).history_from(game.state)
    assert (history.now.state, history.past) == (game.state, [])
