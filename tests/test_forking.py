"""The tests' own way to start a command."""

import subprocess
import sys

import pytest

from tests.command import PATIENCE, sudoku
from tests.samples import CONFLICT, PUZZLE, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="commands are forked only on Linux")


def test_a_forked_command_does_what_a_fresh_one_does():
    forked, fresh = (sudoku("batch", "-q", stdin=f"{PUZZLE}\n{CONFLICT}\n", env=env) for env in (None, {}))
    assert (forked.returncode, forked.stdout, forked.stderr) == (fresh.returncode, fresh.stdout, fresh.stderr)
    assert forked.returncode == 1


def test_a_command_that_hangs_is_an_error_and_the_next_one_runs():
    from tests.forking import run_forked

    with pytest.raises(subprocess.TimeoutExpired):
        run_forked(["count", "." * 81, "--limit", "0"], "", ROOT, 1)
    assert run_forked(["solve", PUZZLE], "", ROOT, PATIENCE).returncode == 0
