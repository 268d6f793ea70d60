"""The three basic commands, typed as a new user would type them."""

import random
import re
import shlex

import pytest

from sudoku.cli.app import COMMANDS
from sudoku.engine.checking.slips import miscounted_at
from sudoku.words import wrapped
from tests.cli.terminal import screen
from tests.command import objects, sudoku
from tests.reading.helpers import lines, rows
from tests.samples import BOXED, CONFLICT, OTHER, PUZZLE, ROOT, SOLUTION, packed, samples, shuffled

SHORT = BOXED[:47] + BOXED[48:]  # without the blank in r6c3
LONG = BOXED[:14] + "3" + BOXED[14:]  # with the 3 in r2c6 twice


@pytest.mark.parametrize("command", ["solve", "validate", "count"])
@pytest.mark.parametrize("words", [rows(PUZZLE), list(PUZZLE), list(PUZZLE.replace(".", "-"))], ids=len)
def test_arguments_that_together_make_one_grid_are_that_grid(command, words):
    assert [row["puzzle"] for row in objects(command, *words)] == [PUZZLE]


@pytest.mark.parametrize("grid", [[PUZZLE], rows(PUZZLE), ["\n".join(rows(PUZZLE))]], ids=["line", "rows", "lines"])
def test_rules_need_no_quotes(grid):
    (row,) = objects("solve", *grid, "@cage", 8, "r1c1", "r1c2")
    assert (row["puzzle"], row["solution"]) == (f"{PUZZLE} @cage 8 r1c1 r1c2", SOLUTION)


def test_whole_grids_and_files_stay_apart(tmp_path):
    assert [row["status"] for row in objects("validate", PUZZLE, SHORT, OTHER)] == ["unique", "malformed", "unique"]
    assert len(objects("validate", "\n".join(rows(PUZZLE)), "\n".join(rows(OTHER)))) == 2
    (tmp_path / rows(PUZZLE)[0]).write_text(OTHER)
    assert objects("validate", *rows(PUZZLE), cwd=tmp_path)[0]["puzzle"] == OTHER


@pytest.mark.parametrize("words", [[PUZZLE, "@diagonal", OTHER, "@diagonal"], ["monday", "@diagonal"]], ids=len)
def test_rules_split_from_several_grids_or_from_no_grid_are_refused(words):
    done = sudoku("validate", *words)
    assert (done.returncode, done.stdout, "one pair of quotes" in done.stderr) == (2, "", True)


def test_eight_rows_get_one_message():
    assert sudoku("validate", *rows(PUZZLE)[:8]).stdout == "malformed - expected 81 cells, found 72\n"


def test_a_terminal_gets_one_entry_for_each_record_and_advice_once():
    *entries, _skipped, summary = screen("validate", "puzzles/mistakes.txt")
    starts = [line.partition(" - ")[0] for line in entries if not line.startswith(" ")]
    assert starts == [f"puzzles/mistakes.txt:{start}" for start in ("2: conflict", "3: unsolvable", "4: multiple")]
    text = " ".join(entries)
    assert (text.count("--answer"), text.count("--rules"), text.count("suggestion")) == (1, 1, 2)
    assert summary.startswith("3 puzzles")
    assert max(map(len, entries)) <= 80


def test_arguments_are_listed_by_number():
    assert screen("validate", PUZZLE, SHORT, "-q") == [
        "grid 1: unique - exactly one solution",
        "grid 2: malformed - expected 81 cells, found 80",
    ]


def test_a_pipe_or_a_format_gets_one_whole_line_for_each_record():
    done = sudoku("validate", "puzzles/mistakes.txt")
    assert [line.count("--rules") for line in done.stdout.splitlines()] == [1, 1, 1]
    assert "answers" not in done.stderr
    assert set(screen("validate", "puzzles/mistakes.txt", "-f", "line")) > set(done.stdout.splitlines())
    assert screen("rate", PUZZLE, OTHER)[0] == sudoku("rate", PUZZLE).stdout.strip()


def test_a_last_file_that_is_missing_suggests_the_output_option(tmp_path):
    (tmp_path / "in.txt").write_text(PUZZLE)
    advice = "sudoku: there is no file out.txt; to write the results there, use `-o out.txt`"
    assert screen("batch", "in.txt", "out.txt", cwd=tmp_path) == [advice]
    done = sudoku("batch", "in.txt", "out.txt", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.splitlines()[0]) == (2, SOLUTION + "\n", advice)
    assert "`-o" not in sudoku("batch", "gone.txt", "in.txt", "out.txt", cwd=tmp_path).stderr


def test_an_option_before_the_command_is_put_in_its_place():
    done = sudoku("-f", "json", "solve", "my puzzle.txt")
    assert (done.returncode, "use `sudoku solve -f json 'my puzzle.txt'`" in done.stderr) == (2, True)
    assert sudoku("--help", "solve").returncode == 0


@pytest.mark.parametrize("command", ["solve", "validate"])
@pytest.mark.parametrize(
    ("words", "slip"),
    [
        ([SHORT], "a cell is probably missing between r6c2 and r6c4"),
        (list(SHORT), "a cell is probably missing between r6c2 and r6c4"),
        ([LONG], "there is probably one 3 too many between r2c6 and r2c7"),
    ],
    ids=["80", "80 words", "82"],
)
def test_a_miscounted_grid_is_told_where_its_slip_is(command, words, slip):
    (row,) = objects(command, *words)
    assert (row["status"], row["puzzle"], row.get("solution")) == ("malformed", None, None)
    assert slip in row["message"]


def test_no_slip_is_placed_in_a_batch_or_a_variant_or_where_no_place_would_do():
    for arguments in (["batch"], ["solve", SHORT + " @diagonal"], ["solve", SHORT, "--rules", "diagonal"]):
        assert objects(*arguments, stdin=SHORT)[0]["message"] == "expected 81 cells, found 80"
    assert objects("solve", CONFLICT[1:])[0]["message"] == "expected 81 cells, found 80"


def test_the_place_that_is_named_is_that_of_the_slip():
    rng, named = random.Random(1), 0
    for puzzle in samples("easy") + samples("expert"):
        cells, place = packed([shuffled(puzzle, rng)]), rng.randrange(81)
        for slipped in (cells[:place] + cells[place + 1 :], cells[: place + 1] + cells[place:]):
            if places := miscounted_at(slipped):
                assert place in places
                named += 1
    assert named > 100


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_no_types_or_ranges(command):
    assert not re.search(r"<\w|x>=|\[default", sudoku(command, "-h").stdout)


@pytest.mark.parametrize("command", ["solve", "batch", "validate"])
def test_help_fits_a_screen_with_common_options_first_and_examples_last(command):
    shown = screen(command, "-h")
    assert (len(shown) <= 32, max(map(len, shown)) <= 80) == (True, True)
    text = "\n".join(shown)
    assert text.index("--format") < text.index("--output") < text.index("--max-guesses") < text.index("--help")
    assert "xlsx, parquet or link" in text
    assert text.rpartition("\n\n")[2].startswith("Examples:\n  sudoku ")


@pytest.mark.parametrize(
    "arguments", [["solve", "puzzles/easy.txt"], ["solve", "-f", "yaml"], ["solve", SHORT]], ids=["ours", "usage", "80"]
)
def test_a_message_wraps_between_words_on_a_terminal_and_not_in_a_pipe(arguments):
    shown, piped = screen(*arguments), sudoku(*arguments).stderr
    assert max(map(len, shown)) <= 80 < max(map(len, piped.splitlines()))
    assert " ".join(shown).split() == piped.split()


def test_a_caption_wraps():
    assert max(map(len, screen("validate", (ROOT / "puzzles" / "mistakes.txt").read_text().split()[-1]))) <= 80


def test_a_path_with_spaces_is_not_broken():
    path = "a folder that has many words in its name/and a file that has just as many of them.txt"
    assert any(path in line for line in screen("solve", path))


@pytest.mark.parametrize(
    ("start", "whole"),
    [("To use it again:", f"{PUZZLE} @cage 8 r1c1 r1c2"), ("so add:", "--leave 'a b' --move c"), ("use", "`a b c d`")],
)
def test_what_is_to_be_pasted_is_not_broken(start, whole):
    assert wrapped(f"{start} {whole}", 8).endswith(f"\n  {whole}")


@pytest.mark.parametrize("before", [[], ["batch"], ["solve", "-f"], ["solve", PUZZLE], ["-q", "solve"]], ids=str)
def test_a_huge_argument_gets_a_short_message(before):
    done = sudoku(*before, "ab\n" * 20_000)
    assert (done.returncode, len(done.stderr) < 1200) == (2, True)


def test_a_long_list_of_columns_to_leave_can_still_be_pasted():
    names = [f"a_rather_long_name_{number}" for number in range(100)]
    table = lines([",".join(["puzzle", *names]), ",".join([PUZZLE, *["put 7 in r1c2"] * 100])])
    options = sudoku("shuffle", "--keep", stdin=table).stderr.partition("add: ")[2]
    assert len(options) > 2000
    assert sudoku("shuffle", "--keep", *shlex.split(options), stdin=table).returncode == 0


def test_an_unquoted_row_of_the_wrong_length_is_named():
    rows = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
    done = sudoku("solve", rows[0][:8], rows[1] + ".", *rows[2:])
    assert (done.returncode, "row 1 (line 1) has 8 cells" in done.stdout + done.stderr) == (2, True)


@pytest.mark.parametrize("refused", [f"{PUZZLE} @sum 8 r1c1 r1c2", "123456789" * 81], ids=["a rule", "marks"])
def test_the_links_before_one_that_is_refused_are_written(refused):
    done = sudoku("batch", "-f", "link", stdin=f"{PUZZLE}\n" * 3 + refused)
    assert (done.returncode, done.stdout.count("https"), "line 4: " in done.stderr) == (2, 3, True)


def test_an_undecided_line_of_batch_keeps_its_place_among_answers(tmp_path):
    (tmp_path / "answers.txt").write_text(f"undecided\n{SOLUTION}\n")
    found = objects("validate", "--answer", tmp_path / "answers.txt", stdin=f"{PUZZLE}\n" * 2)
    assert [record["status"] for record in found] == ["wrong", "unique"]


def test_batch_takes_its_arguments_for_files_and_joins_none():
    done = sudoku("batch", *rows(PUZZLE))
    assert (done.returncode, f"sudoku: {PUZZLE[9:18]}: " in done.stderr) == (2, True)
