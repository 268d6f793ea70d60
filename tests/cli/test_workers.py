import threading
import time

import pytest

from sudoku.cli.workers import in_order
from tests.command import PATIENCE


def items_then(error):
    yield from range(20)
    if error:
        raise error


def slow_at_first(item, _threads):
    time.sleep(0.01 * (item == 0))
    yield from (item, item)


@pytest.mark.parametrize("jobs", [1, 4])
def test_pieces_are_written_in_order_and_no_thread_is_left(jobs):
    written, before = [], set(threading.enumerate())
    in_order(items_then(None), slow_at_first, written.append, jobs)
    assert written == sorted([*range(20)] * 2)
    for thread in set(threading.enumerate()) - before:
        thread.join(PATIENCE)
        assert not thread.is_alive()


def test_an_error_in_reading_comes_after_all_that_was_read():
    written = []
    with pytest.raises(KeyError):
        in_order(items_then(KeyError), slow_at_first, written.append, 4)
    assert len(written) == 40


def test_of_several_errors_the_first_in_the_input_is_raised():
    def failing(item, _threads):
        time.sleep(0.05 * (item == 0))
        raise ValueError(item)

    with pytest.raises(ValueError, match=r"^0$"):
        in_order(items_then(None), failing, print, 4)
