"""SudokuPad's `scf` and `metadata`, and an f-puzzles payload under any host."""

import json
import re
from urllib.parse import quote

import pytest

from sudoku.grid import PuzzleError, cells_from_string
from sudoku.reading.snippets import grids_in_text
from sudoku.variants.formats import lzstring, read_variant
from sudoku.variants.formats.text import read_rules
from tests.samples import PUZZLE
from tests.variants.making import fpuzzles

SCF = "scf5NlQ19j9mGca3OIN1bWGk2m41TjS79"
SCF_GIVENS = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
PAD = "https://sudokupad.app/"
PAYLOAD = quote(lzstring.compress(json.dumps(fpuzzles(antiking=True))), safe="")


@pytest.mark.parametrize(
    ("text", "rules", "title", "author"),
    [
        (PAD + SCF, "", "", ""),
        (SCF + "xw", "@diagonal @windoku", "", ""),
        (f"Monday {PAD}{SCF}*x 3.5", "@diagonal", "", ""),
        (f"{PAD}?puzzleid={SCF}*wtA%20**%20wax*aAnn*x&setting=1", "@windoku @diagonal", "A * wax", "Ann"),
        (f"{PAD}{SCF}*tTwo words*x", "@diagonal", "Two words", ""),
        (f"{PAD}{SCF}*aAnn Lee @anti-king", "@anti-king", "", "Ann Lee"),
        (f"{PAD}scf{SCF_GIVENS.replace('.', '0')}x", "@diagonal", "", ""),
    ],
)
def test_an_scf_link_gives_its_givens_rules_and_credits(text, rules, title, author):
    (puzzle,) = grids_in_text(text)
    assert (puzzle.givens, puzzle.rules) == (cells_from_string(SCF_GIVENS), read_rules(rules))
    assert (puzzle.blurb.title, puzzle.blurb.author) == (title, author)


def test_a_star_leaves_the_other_cells_of_an_scf_blank():
    assert read_variant(PAD + "scf5N*x")[:2] == (bytes([5, 3]) + bytes(79), read_rules("@diagonal"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [(SCF + "*k", "'k' after its cells"), (SCF[:-2], "only 79 cells"), ("scf123abcd", "on a server")],
)
def test_an_scf_link_that_cannot_be_read_whole_is_refused(text, reason):
    (fault,) = grids_in_text(PAD + text)
    assert reason in fault


@pytest.mark.parametrize(
    "address",
    [
        "https://sudocle.com/?id=fpuzzles{}",
        "sudocle.com/fpuzzles{}/",
        "http://localhost:8000/play/?a=1&fpuzzles={}&b=2",
        "https://example.org/#fpuz{}",
        "see <https://example.org/solver?load={}>",
        PAD + "fpuzzles{}?setting-nogrid=1",
    ],
)
def test_an_fpuzzles_payload_is_read_under_any_host(address):
    (puzzle,) = grids_in_text(address.format(PAYLOAD))
    assert puzzle.rules == read_rules("@anti-king")


def test_another_link_is_still_read_for_its_grid():
    assert grids_in_text(f"https://example.org/fpuzzles?load={PUZZLE}")[0].givens == cells_from_string(PUZZLE)


def test_metadata_gives_its_rules_and_words():
    metadata = {"antiknight": True, "antiking": False, "title": "T", "rules": ["One.", "Two."], "msgcorrect": "Yes"}
    document = fpuzzles(metadata=metadata, triggereffect=[{"trigger": {}}], cage=[{"value": "author: Ann"}])
    variant = read_variant(json.dumps(document))
    assert (variant.rules, variant.blurb[:3]) == (read_rules("@anti-knight"), ("T", "Ann", "One.\nTwo."))
    with pytest.raises(PuzzleError, match=re.escape("'norowcol'")):
        read_variant(json.dumps(fpuzzles(metadata={"norowcol": True})))
