"""Every example runs as printed."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys

import pandas as pd
import pytest

import sudoku as library
from sudoku.cli.app import COMMANDS
from sudoku.folders import cache_folder
from sudoku.kernel import cache, load
from sudoku.techniques import CODES, Needs
from sudoku.techniques import TECHNIQUES as ROWS
from tests import reference
from tests.command import COMMAND, PATIENCE, on_terminal, sudoku
from tests.logic.checks import check_step, starting_candidates
from tests.reading.helpers import records
from tests.samples import BOXED, PUZZLE, ROOT, cell_index, packed

PAGES = [ROOT / "README.md", ROOT / "puzzles" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# What differs from run to run: a time, and a line of progress that has been written over.
PASSING = re.compile(r" in \d+\.\d+ s \(.*puzzles/s\)|.*\r")


def blocks(language, pages=PAGES):
    return [block for page in pages for block in re.findall(f"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """A folder like the checkout, that examples may write to."""
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    library.rate(library.canonical(PUZZLE))  # so that no example announces the compiler
    monkeypatch.chdir(tmp_path)
    return tmp_path


def in_shell(line, folder):
    script = f'sudoku() {{ {shlex.join(COMMAND)} "$@"; }}; {line}'
    return on_terminal(script, env={"NO_COLOR": "1"}, cwd=folder, program=["sh", "-c"])


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[9:50])
def test_a_terminal_shows_what_the_page_does(block, copy):
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, shown = example.split("\n", 1)
        assert PASSING.sub("", in_shell(line, copy)) == PASSING.sub("", shown)


def test_shell_examples_run_and_remake_the_sample_puzzles(copy):
    lines = [found for block in blocks("sh") for found in re.findall(r"(?:^|bin/)(sudoku .*)", block, re.MULTILINE)]
    assert [in_shell(f"{line}; echo $?", copy).split()[-1] for line in lines] == ["0"] * len(lines) != []
    assert all(path.read_bytes() == (ROOT / "puzzles" / path.name).read_bytes() for path in copy.glob("puzzles/*"))


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples_that_run(command, copy):
    text = sudoku(*command.split(), "-h").stdout
    examples = re.findall(r"^ +sudoku (.*)", text.replace("\\\n", ""), re.MULTILINE)
    assert examples
    for example in examples:
        done = sudoku(*shlex.split(example), cwd=copy)
        shows_a_mistake = "validate" in example
        assert "needs a terminal" in done.stderr if command == "play" else done.returncode == shows_a_mistake


def test_help_lists_the_three_main_commands_first():
    assert re.findall(r"^  ([a-z]+)  ", sudoku("--help").stdout, re.MULTILINE)[:3] == ["solve", "batch", "validate"]


@pytest.mark.usefixtures("copy")
@pytest.mark.parametrize("example", [block for block in blocks("python") if ">>>" in block], ids=lambda _: "")
def test_library_examples(example):
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "example", None, 0))
    assert (failed, tried > 0) == (0, True)


def test_the_dask_recipe_on_two_workers_that_must_compile_the_solver(copy):
    pytest.importorskip("distributed", reason="Dask is slow to install, so only .ci/run does that")
    (script,) = [block for block in blocks("python") if ">>>" not in block]
    (copy / "recipe.py").write_text(script)
    folder = shutil.copytree(cache_folder(), copy / "cache" / cache_folder().name)
    solver = cache._path_for(folder, cache.cache_key("search.solve", load._native_lanes()))
    solver.unlink()
    env = os.environ | {"XDG_CACHE_HOME": str(copy / "cache")}
    subprocess.run([sys.executable, "recipe.py"], env=env, timeout=2 * PATIENCE, check=True)
    table = pd.read_parquet(copy / "rated")
    assert table.id.tolist() == [f"00{number}" for number in range(1, 9)]
    assert all(map(reference.is_solution, table.puzzle, table.solved))
    assert table.score.tolist() == [library.rate(puzzle).score for puzzle in table.puzzle]
    assert solver.exists()
    assert {path.suffix for path in folder.iterdir()} == {".kernel"}


@pytest.mark.parametrize("example", blocks("text", [ROOT / "docs" / "input.md"]), ids=lambda _: "")
def test_each_layout_example_holds_the_same_puzzle(example):
    (record,) = records(example)
    assert library.solve(example).solution_cells == library.solve(BOXED).solution_cells
    assert record.puzzle.givens == packed([BOXED]) or record.puzzle.has_marks


TECHNIQUES = ROOT / "docs" / "techniques.md"
EXAMPLES = re.findall(
    r"^([.1-9]{81}(?: @.*)?|:0000:.*)\n((.*?)(?: \((?:type \d|thermometer)\))?: .*(?:\n  .*)*)$",
    TECHNIQUES.read_text(),
    re.MULTILINE,
)


def test_each_technique_has_a_row_and_an_example():
    names = sorted(name.lower() for name in CODES)
    assert sorted(name.lower() for _, _, name in EXAMPLES) == names
    assert all(f"| {name} |" in TECHNIQUES.read_text().lower() for name in names)


@pytest.mark.parametrize(("position", "sentence", "name"), EXAMPLES, ids=[name for _, _, name in EXAMPLES])
def test_each_technique_says_what_its_example_does_and_it_is_true(position, sentence, name):
    step = next(step for step in library.explain(position, technique=name) if step.message == sentence)
    if "@" not in position:
        check_step(step, reference.solutions(step.grid, 1)[0], starting_candidates(step.grid))
        return
    solution = library.solve(position).solution_cells
    assert not step.placed or solution[cell_index(step.placed.cell)] == step.placed.digit
    assert all(solution[cell_index(cell)] != digit for cell, digit in step.removed)


def test_the_page_says_which_techniques_are_for_which_puzzles():
    page = TECHNIQUES.read_text()
    graded = dict(
        re.findall(r"^\| (.*?) \| (easy|medium|hard|expert) \|", page.partition("## Variants")[2], re.MULTILINE)
    )
    assert graded == {row.name: row.grade for row in ROWS if row.needs in (Needs.CLUES, Needs.FURTHER_RULES)}
    (boxed,) = re.findall(r"^\| (.*) \| Puzzles with 3x3 boxes", page, re.MULTILINE)
    assert set(boxed.split(", ")) == {row.name for row in ROWS if row.needs is Needs.SQUARE_BOXES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")([\w./-]*)#?([\w-]*)[)"]', page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert re.search(f"^#+ {anchor.replace('-', '[-, ]+')}$", target.read_text(), re.MULTILINE | re.IGNORECASE)
