"""A link's title, author and rules in words: kept while they are true, shown where they help, and always mere text."""

import json
from urllib.parse import quote, unquote
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook
from pypdfium2 import PdfDocument

import sudoku
from sudoku.grid import cells_from_string
from sudoku.variants.formats import lzstring, read_variant
from sudoku.variants.formats.blurbs import OUR_OPENING
from sudoku.variants.formats.sudokupad import sudokupad_link
from sudoku.variants.formats.text import read_rules
from sudoku.variants.kinds import KINDS
from sudoku.variants.rule import OUR_COLOURS, Blurb
from sudoku.writing.publishing import remark_on_words, why_words_fail
from tests import command
from tests.samples import PUZZLE, SOLUTION
from tests.variants.examples import example_of
from tests.variants.test_links import ADDRESS, NO_KEY

WORDS = "The digit in r1c1 is a lucky one.\nEnjoy!"
TEXTS = {"title": "Dawn \N{EM DASH} No. #1", "author": "Zoë", "ruleset": WORDS}
HOSTILE = "=1+1 \x1b]0;x\x07\x9b2J\r\x00 <script>&\ud800\ufffe\u202e 数 (\\"
OPEN_GRID = "5" + "." * 80
CAGE = {"killercage": [{"cells": ["R1C1", "R1C2"]}]}


def document(givens=PUZZLE, **keys):
    cells = [{} if digit == "." else {"value": int(digit), "given": True} for digit in givens]
    return {"size": 9, "grid": [cells[row : row + 9] for row in range(0, 81, 9)], **TEXTS, **keys}


def link(givens=PUZZLE, **keys):
    return ADDRESS + quote(lzstring.compress(json.dumps(document(givens, **keys))), safe="")


def opened(address):
    return json.loads(lzstring.decompress(unquote(address.strip().removeprefix(ADDRESS))))


def written(*arguments, **options):
    return opened(command.sudoku(*arguments, "--format", "link", **options).stdout)


def texts_of(document):
    return {key: document.get(key) for key in TEXTS}


@pytest.mark.parametrize("name", ["solve", "batch", "validate", "count", "rate", "explain", "minimize", "dedupe"])
def test_a_classic_keeps_its_texts_and_gives_no_solution_away(name):
    out = written(name, stdin=json.dumps(document(solution=list(map(int, SOLUTION))), ensure_ascii=False))
    assert (texts_of(out), "solution" in out) == (TEXTS, False)


def test_the_position_after_some_steps_keeps_its_rules():
    out = written("explain", link(**CAGE), "--moves", 1)
    assert (texts_of(out), out["killercage"]) == (TEXTS, CAGE["killercage"])


def test_options_set_the_credits_and_the_solution_is_never_the_stored_one():
    out = written("solve", link(solution=[1] * 81, **CAGE), "--title", "Dusk", "--author", "", "--with-solution")
    assert texts_of(out) == {"title": "Dusk", "author": None, "ruleset": WORDS}
    assert out["solution"] == list(map(int, SOLUTION))


@pytest.mark.parametrize("arguments", [["shuffle", link(), "--seed", 1], ["canonical", link()]], ids=lambda a: a[0])
def test_a_rearranged_puzzle_keeps_its_credits_loses_its_words_and_has_its_own_solution(arguments):
    done = command.sudoku(*arguments, "-f", "link", "--with-solution")
    out, solution = opened(done.stdout), sudoku.solve(done.stdout.strip()).solution_cells
    assert (texts_of(out), "were left out" in done.stderr) == (TEXTS | {"ruleset": OUR_OPENING}, True)
    assert bytes(out["solution"]) == solution != cells_from_string(SOLUTION)


def test_a_title_does_not_bring_back_the_grid_that_was_read():
    titled, bare = (command.sudoku("shuffle", text, "--seed", 1, "-f", "csv").stdout for text in (link(), PUZZLE))
    assert titled == bare


def test_a_new_puzzle_takes_the_options():
    out = written("generate", "--seed", 1, "--title", "New", "--with-solution")
    assert (out["title"], sudoku.solve(json.dumps(out)).solution_cells) == ("New", bytes(out["solution"]))


def test_an_added_rule_is_told_after_the_words_and_only_once():
    first = command.sudoku("count", link(), "--rules", "anti-king", "-f", "link").stdout
    assert opened(first)["ruleset"].startswith(f"{WORDS}\n\n{OUR_OPENING}\nAnti-king")
    assert written("count", stdin=first) == opened(first)


@pytest.mark.parametrize("name", sorted(KINDS.keys() - NO_KEY))
def test_our_own_sentences_are_not_taken_for_a_setters(name):
    address = sudokupad_link(bytes(81), [example_of(name)], Blurb("T", words="Mine."))
    assert read_variant(address).blurb.words == "Mine."


@pytest.mark.parametrize(
    ("rules", "are_kept", "remark"),
    [
        ("@diagonal @cage r1c1 @cage r2c2 @odd r3c3 @windoku", True, ""),
        ("@diagonal up @cage r1c1 @odd r3c3", True, "clues were removed"),
        ("@diagonal up @cage r1c1 @cage r2c2", False, "no clue of one of its kinds"),
        ("@diagonal up @cage r1c1 @cage r2c2 @odd r3c3 @no-boxes", False, "its boxes are gone"),
    ],
)
def test_words_are_left_out_once_a_kind_of_rule_is_gone(rules, are_kept, remark):
    givens = cells_from_string(PUZZLE)
    blurb = Blurb(words=WORDS, givens=givens, rules=read_rules("@diagonal up @cage r1c1 @cage r2c2 @odd r3c3"))
    told = remark_on_words(blurb, givens, read_rules(rules))
    assert (not why_words_fail(blurb, givens, read_rules(rules)), bool(told)) == (are_kept, bool(remark))
    assert remark in told


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([OPEN_GRID, "-f", "link", "--with-solution"], "this one is multiple"),
        ([OPEN_GRID, "-f", "link", "--with-solution", "--first"], "this one is multiple"),
        ([PUZZLE, "--with-solution"], "goes with --format link"),
        ([PUZZLE, "--title", "T", "-f", "json"], "go with --format link"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_an_error(arguments, reason):
    done = command.sudoku("solve", *arguments)
    assert (done.returncode, done.stdout, reason in done.stderr) == (2, "", True)


def test_words_are_shown_unless_the_verdict_is_unique():
    drawn = {"circle": [{"cells": ["R1C1"]}]}
    links = [link(), link(**CAGE), link(OPEN_GRID), link(OPEN_GRID, **CAGE), link(antiknight=True)]
    text = "\n".join([*links, link(OPEN_GRID, **drawn)])
    for name in ("batch", "validate"):
        messages = [row["message"] for row in command.objects(name, stdin=text)]
        assert [message.endswith("lucky one. Enjoy!") for message in messages] == [False] * 2 + [True] * 4
    assert "lucky" in command.sudoku("count", link(OPEN_GRID), "--limit", 5).stderr
    assert "lucky" in sudoku.solve(link(OPEN_GRID)).message


def test_a_strangers_text_stays_text(tmp_path):
    texts = dict.fromkeys(TEXTS, HOSTILE)
    improper, proper = link(OPEN_GRID, **texts), link(**texts)
    shown = command.on_terminal("solve", improper, env={"NO_COLOR": "1"})
    assert ("<script>" in shown, shown.replace("\n", "").isprintable()) == (True, True)
    command.sudoku("validate", improper, "-o", tmp_path / "out.xlsx")
    (cell,) = (cell for row in load_workbook(tmp_path / "out.xlsx").active for cell in row if "=1+1" in str(cell.value))
    assert (cell.data_type, cell.value.isprintable()) == ("s", True)
    command.sudoku("print", proper, "-o", tmp_path / "out.svg")
    elements = list(ElementTree.parse(tmp_path / "out.svg").iter())
    assert sum((element.text or "").count("<script>") for element in elements) == 3
    done = command.sudoku("print", proper, "-o", tmp_path / "out.pdf")
    assert ("the font lacks" in done.stderr, pdf_text(tmp_path / "out.pdf").count("<script>") >= 3) == (True, True)
    assert texts_of(written("solve", proper)) == texts


def pdf_text(path):
    return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in PdfDocument(path)).split())


def test_pages_have_each_puzzles_texts(tmp_path):
    path, long = tmp_path / "book.pdf", "WORD " * 700 + "END"
    command.sudoku("print", link(), link(title="Two", author="", ruleset=long, **CAGE), PUZZLE, "-o", path)
    text = pdf_text(path)
    assert f"Puzzle 1: {TEXTS['title']}, by Zoë" in text
    assert all(part in text for part in ("lucky one. Enjoy!", "Puzzle 2: Two", long + " Cage", "Puzzle 3"))
    command.sudoku("print", link(), "-o", path, "--author", "Al")
    assert (f"{TEXTS['title']}: answers" in pdf_text(path), "Puzzle 1, by Al" in pdf_text(path)) == (True, True)


@pytest.mark.parametrize("arguments", [["solve"], ["explain", "--moves", 1]], ids=lambda a: a[0])
def test_a_picture_has_the_texts(arguments, tmp_path):
    command.sudoku(*arguments, link(), "--author", "Al", "-o", tmp_path / "out.svg")
    text = (tmp_path / "out.svg").read_text(encoding="utf-8")
    assert (f"{TEXTS['title']}, by Al" in text, text.count("lucky")) == (True, 1)


def givens_of(document):
    return "".join(str(cell.get("value", ".")) for row in document["grid"] for cell in row)


@pytest.mark.parametrize("arguments", [[link()], [f"{PUZZLE} @cage r1c1 r1c2"], [PUZZLE, "--title", "Dusk"]])
def test_the_steps_put_no_digit_in_a_link_that_may_be_published(arguments):
    assert givens_of(written("explain", *arguments)) == PUZZLE


def test_our_colours_are_said_to_override_the_setter_s(tmp_path):
    address = link(ruleset="Green lines are renbans.", renban=[{"lines": [["R1C1", "R1C2"]]}], givens=OPEN_GRID)
    done = command.sudoku("count", address, "--limit", 1, "-f", "link")
    assert (opened(done.stdout)["ruleset"].count(OUR_COLOURS), "our colours" in done.stderr) == (1, True)
    assert written("count", "--limit", 1, stdin=done.stdout) == opened(done.stdout)
    proper = link(ruleset="Green lines are palindromes.", palindrome=[{"lines": [cells_of_one_digit()]}])
    done = command.sudoku("print", proper, "-o", tmp_path / "page.svg")
    assert "were redrawn" in (tmp_path / "page.svg").read_text()
    assert "our colours" in done.stderr


def cells_of_one_digit():
    """Two cells that touch at a corner and have the same digit in the solution."""
    cell = next(cell for cell in range(71) if cell % 9 < 8 and SOLUTION[cell] == SOLUTION[cell + 10])
    return [f"R{place // 9 + 1}C{place % 9 + 1}" for place in (cell, cell + 10)]


@pytest.mark.parametrize("fog", [{"fogofwar": ["R1C1"]}, {"cage": [{"cells": ["R1C1"], "value": "FOW"}]}])
def test_fog_is_not_dropped_in_silence(fog, tmp_path):
    assert "fog was left out" in command.sudoku("solve", link(**fog), "-f", "link").stderr
    assert "fog was left out" in command.sudoku("print", link(**fog), "-o", tmp_path / "page.svg").stderr


def test_a_stored_solution_and_a_title_are_not_dropped_in_silence():
    address = link(solution=list(map(int, SOLUTION)))
    as_text, as_link = (command.sudoku("minimize", address, "-f", name).stderr for name in ("line", "link"))
    assert ("title" in as_text, "stored solution" in as_text) == (True, True)
    assert ("title" in as_link, "stored solution" in as_link) == (False, True)
    assert "stored solution" not in command.sudoku("solve", address, "-f", "link", "--with-solution").stderr


def test_a_cage_with_no_cells_may_hold_a_message_but_no_unknown_key():
    assert read_variant(link(killercage=[{"cells": [], "value": "msgcorrect: Well done"}])).rules == ()
    with pytest.raises(sudoku.PuzzleError, match="killercage"):
        read_variant(link(killercage=[{"cells": [], "value": "antiknight: true"}]))


def test_the_digits_of_marked_cells_take_one_sentence():
    address = sudokupad_link(bytes(81), read_rules("@candidates 9 r1c1 r5c5 @candidates 1 3 r1c2"))
    assert opened(address)["ruleset"].splitlines()[2:] == [
        "Marked cells, in case their digits are rubbed out: r1c1=9 r1c2=13 r5c5=9."
    ]
