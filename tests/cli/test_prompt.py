import pytest

from tests.command import on_terminal
from tests.reading.helpers import rows
from tests.reading.layouts import PASTED
from tests.samples import PUZZLE, ROOT, SOLUTION


def solved(typed, **env):
    return on_terminal("solve", "-f", "line", typed=typed, env=env)


@pytest.mark.parametrize("layout", ["dots", "nine rows", "boxed", "sheet with indexes", "rust", "markdown"])
def test_a_pasted_puzzle_is_answered_with_no_end_of_input(layout):
    assert solved([PASTED[layout](PUZZLE).rstrip("\n") + "\n"]).endswith(SOLUTION + "\n")


def test_a_row_of_the_wrong_length_is_asked_for_again():
    typed = [row + "\n" for row in rows(PUZZLE)]
    shown = solved([*typed[:2], typed[2][1:], *typed[2:]])
    assert "Row 3 has 8 cells, not 9. Type it again.\nrow 3> " in shown
    assert shown.endswith(SOLUTION + "\n")


def test_a_wrong_row_in_a_paste_is_replaced_in_its_place():
    pasted = [row + "\n" for row in rows(PUZZLE)]
    assert solved(["".join([pasted[0], "1" + pasted[1], *pasted[2:]]), pasted[1]]).endswith(SOLUTION + "\n")


def test_a_line_can_be_edited():
    pytest.importorskip("readline")
    assert solved([PUZZLE[1:] + "\x01" + PUZZLE[0] + "\n"]).endswith(SOLUTION + "\n")


def test_a_dumb_terminal_gets_no_escape():
    shown = on_terminal("solve", typed=[PUZZLE + "\n"], env={"TERM": "dumb"})
    assert "│[1] 7 [4]│" in shown
    assert "\x1b" not in shown


def test_the_end_of_input_ends_a_puzzle_early():
    assert "expected 9 rows, found 1" in solved([PUZZLE[:9] + "\n", "\x04"])


def test_a_killer_may_have_an_empty_line_before_its_totals():
    text = (ROOT / "puzzles" / "killer.txt").read_text()
    typed = text[text.index("@cages") :].replace("a=", "\na=", 1).splitlines(keepends=True)
    shown = solved([*typed, "\n"])
    assert (shown.count("An empty line ends them"), "expected" in shown, "@cage 14 r1c1" in shown) == (1, False, True)
