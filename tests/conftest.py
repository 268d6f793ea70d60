import os
import signal
import subprocess
import sys
import tempfile

import pytest

from sudoku.threads import usable_cores


def pytest_configure(config):
    """A compile cache of the tests' own, and none of the settings that change, hide or slow behaviour.

    SUDOKU_TEST_CACHE may name a folder that keeps the compiled kernels from one run to the next.
    The workers of `pytest -n` start later, and so inherit all this.
    """
    if "SUDOKU_TEST_CACHE" not in os.environ:
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        os.environ["SUDOKU_TEST_CACHE"] = folder.name
    os.environ |= {"XDG_CACHE_HOME": os.path.abspath(os.environ["SUDOKU_TEST_CACHE"]), "TERM": "xterm"}
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers keep every core busy
    for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "NO_COLOR"):
        os.environ.pop(name, None)
    if config.getoption("numprocesses", None):  # or else several workers would compile the same kernel
        subprocess.run([sys.executable, "-m", "sudoku", "--compile"], cwd=config.rootpath, check=False)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Tests of the board and of terminals spend much of their time waiting, so there is work for one more."""
    return usable_cores() + 1


@pytest.fixture(scope="session", autouse=True)
def _saved_games(tmp_path_factory):
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("games"))


def pytest_sessionstart():
    """A shell's background job ignores some signals, and so would every command that a test starts and then signals."""
    for name in ("SIGINT", "SIGQUIT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)  # a child inherits an ignored signal, but no handler
