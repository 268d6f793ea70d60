import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def _environment(tmp_path_factory):
    """A compile cache of the tests' own, and none of the settings that change or hide behaviour."""
    os.environ |= {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache")), "TERM": "xterm"}
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("games"))
    for name in ("PYTHONUNBUFFERED", "NO_COLOR"):
        os.environ.pop(name, None)
