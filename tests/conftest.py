import os
import signal

import pytest


@pytest.fixture(scope="session", autouse=True)
def _environment(tmp_path_factory):
    """A compile cache of the tests' own, and none of the settings that change, hide or slow behaviour.

    SUDOKU_TEST_CACHE may name a folder that keeps the compiled kernels from one run to the next.
    """
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base  # by the workers of one run
    cache = os.environ.get("SUDOKU_TEST_CACHE", str(shared / "cache"))
    os.environ |= {"XDG_CACHE_HOME": cache, "TERM": "xterm"}
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("games"))
    for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "NO_COLOR"):
        os.environ.pop(name, None)


def pytest_sessionstart():
    """A shell's background job ignores some signals, and so would every command that a test starts and then signals."""
    for name in ("SIGINT", "SIGQUIT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)  # a child inherits an ignored signal, but no handler
