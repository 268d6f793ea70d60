"""Compiling ahead, and running with a cache that cannot be written."""

import errno
import os
import shlex
import subprocess
import sys

import pytest

from sudoku import folders
from sudoku.engine.compiling import fill_cache
from sudoku.kernel import cache, load
from tests.command import PATIENCE, started, sudoku
from tests.kernel.first_use import FILL_A_GRID, is_full_grid
from tests.samples import PUZZLE, ROOT, SOLUTION

NOWHERE = {"XDG_CACHE_HOME": os.path.abspath(os.path.join(__file__, "cache"))}  # no folder can be inside a file


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """An empty cache, and the names that a stand-in compiler is given."""
    names = []
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "compile_in_child", lambda name, *_: names.append(name) or b"code")
    return names


def test_every_object_is_compiled_once_at_the_width_that_is_loaded(compiled):
    assert fill_cache() == fill_cache() == folders.cache_folder()
    for name in load.OBJECTS:
        cache.machine_code(name, load._native_lanes())
    assert sorted(compiled) == sorted(load.OBJECTS)


def test_a_disk_that_fills_up_is_an_error(compiled, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(cache, "replacing", refuse)
    with pytest.raises(folders.CacheNotWritable, match="No space left"):
        fill_cache()


def test_with_no_home_the_error_says_what_to_set(monkeypatch):
    monkeypatch.setattr(folders, "cache_folder", lambda: None)
    with pytest.raises(folders.CacheNotWritable, match=r"no home folder.*XDG_CACHE_HOME"):
        fill_cache()


def test_the_option_refuses_a_folder_that_cannot_be_written():
    done = sudoku("--compile", env=NOWHERE)
    assert (done.returncode, done.stdout) == (2, "")
    assert NOWHERE["XDG_CACHE_HOME"] in done.stderr
    assert "set XDG_CACHE_HOME" in done.stderr


def test_after_the_option_nothing_is_compiled(tmp_path):
    said, _ = started("--compile").communicate(timeout=5 * PATIENCE)
    assert said.endswith(f"{folders.cache_folder()}\n")
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba.core'] = None")  # no compiler can start
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    lines = ["batch puzzles/hard.txt", "rate puzzles/hard.txt", f"explain {PUZZLE}", "generate --rules killer --seed 1"]
    for line in lines:
        assert sudoku(*shlex.split(line), env=env).returncode == 0
    script = "from sudoku.kernel.load import OBJECTS, kernel; [*map(kernel, OBJECTS)]"
    subprocess.run([sys.executable, "-c", script], env=os.environ | env, check=True)


def test_with_no_writable_cache_a_command_says_once_why_it_is_slow():
    done = sudoku("batch", "-q", stdin=f"{PUZZLE}\n" * 100, env=NOWHERE)  # the solver and the scanner are compiled
    assert done.stdout == f"{SOLUTION}\n" * 100
    (notice,) = done.stderr.splitlines()
    assert "every start" in notice
    assert "set XDG_CACHE_HOME" in notice


def test_with_no_writable_cache_the_library_says_nothing():
    command = [sys.executable, "-c", FILL_A_GRID]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | NOWHERE, capture_output=True, text=True, check=True)
    assert is_full_grid((done.stdout + done.stderr).strip())
