"""Every example runs as printed."""

import doctest
import re
import shlex
import shutil

import pytest

from tests.command import on_terminal, sudoku
from tests.reading.helpers import records
from tests.samples import ROOT, listed, packed

PAGES = [ROOT / "README.md", ROOT / "puzzles" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language, pages=PAGES):
    return [block for page in pages for block in re.findall(f"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


@pytest.fixture
def copy(tmp_path):
    """A folder like the checkout, that examples may write to."""
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    sudoku("generate")  # so that no example announces the compiler
    return tmp_path


@pytest.mark.usefixtures("copy")
@pytest.mark.parametrize("example", [e for block in blocks("console") for e in block.split("$ sudoku ")[1:]])
def test_a_terminal_shows_what_the_page_does(example):
    command, shown = example.split("\n", 1)
    arguments = shlex.split(command)
    if arguments[-1] == "2>/dev/null":
        assert sudoku(*arguments[:-1]).stdout == shown
    else:
        assert on_terminal(*arguments, env={"NO_COLOR": "1"}) == shown


def test_shell_examples_run_and_remake_the_sample_puzzles(copy):
    commands = [found for block in blocks("sh") for found in re.findall(r"(?:^|bin/)sudoku (.*)", block, re.MULTILINE)]
    assert [sudoku(*shlex.split(command), cwd=copy).returncode for command in commands] == [0] * len(commands) != []
    assert all(path.read_bytes() == (ROOT / "puzzles" / path.name).read_bytes() for path in copy.glob("puzzles/*"))


@pytest.mark.parametrize("command", ["", "solve", "batch", "validate", "count", "explain", "rate", "generate"])
def test_help_starts_with_examples_that_run(command, copy):
    text = sudoku(*command.split(), "-h").stdout
    examples = re.findall(r"^ +sudoku (.*)", text.partition("Options:")[0], re.MULTILINE)
    assert examples
    for example in examples:
        shows_a_mistake = "validate" in example
        assert sudoku(*shlex.split(example), cwd=copy).returncode == shows_a_mistake


@pytest.mark.parametrize("example", blocks("python"))
def test_library_examples(example):
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "example", None, 0))
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("example", blocks("text", [ROOT / "docs" / "input.md"]))
def test_each_layout_example_holds_the_same_puzzle(example):
    expected = packed(listed(ROOT / "puzzles" / "easy.txt")[:1])
    assert [record.puzzle for record in records(example)] == [expected]
