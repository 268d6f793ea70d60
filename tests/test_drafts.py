import os
import stat
import sys
from pathlib import Path

import pytest

from sudoku import drafts, folders

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs modes and symbolic links")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes(b"old")
    return path


def test_a_file_changes_only_once_its_draft_is_whole(old):
    with drafts.replacing(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"new", [old])
    assert file not in drafts.drafts.values()


def test_an_error_leaves_the_old_file_and_no_draft(old):
    with pytest.raises(KeyboardInterrupt), drafts.replacing(old) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


def test_a_process_that_ends_at_once_can_remove_its_drafts(old, monkeypatch):
    monkeypatch.setattr(drafts, "_folders", [])
    with pytest.raises(SystemExit), drafts.replacing(old):
        assert len(list(old.parent.iterdir())) == 2
        drafts.discard_all()
        assert list(old.parent.iterdir()) == [old]
        raise SystemExit


@posix_only
def test_a_users_file_keeps_its_mode_and_the_link_to_it(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    with drafts.replacing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (True, b"new", 0o640)


@posix_only
def test_a_file_of_ours_is_never_written_through_a_link(old):
    link = old.with_name("link")
    link.symlink_to(old)
    with drafts.replacing(link, is_ours=True) as file:
        file.write(b"new")
    assert (link.read_bytes(), old.read_bytes()) == (b"new", b"old")


def test_a_read_only_file_is_refused_unless_it_is_ours(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # a real mode would not stop root
    with pytest.raises(PermissionError), drafts.replacing(old):
        pass
    with drafts.replacing(old, is_ours=True) as file:
        file.write(b"new")
    assert old.read_bytes() == b"new"


@pytest.mark.parametrize(
    ("system", "cache", "data"),
    [
        ("linux", ".cache", ".local/share"),
        ("darwin", "Library/Caches", "Library/Application Support"),
        ("win32", "AppData/Local", "AppData/Roaming"),
    ],
)
def test_the_folders_are_the_documented_ones(system, cache, data, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setenv("XDG_CACHE_HOME", "not/absolute")
    monkeypatch.delenv("XDG_DATA_HOME")
    assert folders.cache_folder() == Path.home() / cache / "numba-sudoku"
    assert folders.games_folder() == Path.home() / data / "sudoku-games"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert folders.cache_folder() == tmp_path / "cache" / "numba-sudoku"
    assert folders.games_folder() == tmp_path / "data" / "sudoku-games"
