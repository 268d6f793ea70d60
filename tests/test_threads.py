import threading

import pytest

from sudoku.threads import Background, as_ready, interruptibly, share, shared_map
from tests.command import PATIENCE


def test_background_work_is_on_a_daemon_and_its_value_waits_for_the_caller():
    may_end = threading.Event()
    work = Background(lambda: may_end.wait(PATIENCE) and threading.current_thread().daemon)
    assert not work.ends_within(0)
    may_end.set()
    assert work.result() is True


def test_an_error_on_the_other_thread_is_raised_on_this_one():
    with pytest.raises(ZeroDivisionError):
        interruptibly(lambda: 1 / 0)


def test_shared_work_runs_on_every_thread():
    meeting, seen = threading.Barrier(3), set()

    def work():
        seen.add(threading.current_thread())
        meeting.wait(PATIENCE)

    share(work, 3)
    assert len(seen) == 3
    assert threading.current_thread() in seen


def test_a_helper_that_fails_stops_the_shared_work_and_is_not_passed_over():
    caller = threading.current_thread()

    def endless_but_for_the_helper():
        if threading.current_thread() is not caller:
            raise MemoryError
        return True

    with pytest.raises(MemoryError):
        share(endless_but_for_the_helper, 2)


@pytest.mark.parametrize("jobs", [1, 3])
def test_values_come_in_order_and_an_error_ends_them(jobs):
    assert [value for ready in as_ready(str, range(50), jobs) for value in ready] == list(map(str, range(50)))
    with pytest.raises(ValueError, match="three"):
        list(as_ready(int, ["1", "2", "three"], jobs))
    assert shared_map(str, range(50), jobs) == list(map(str, range(50)))
    assert shared_map(str, [], jobs) == []
    with pytest.raises(ValueError, match="three"):
        shared_map(int, ["1", "2", "three"], jobs)


def test_no_more_items_are_begun_than_may_be_ahead_of_those_handed_on():
    begun, handed_on = [], 0
    for ready in as_ready(begun.append, range(30), 3, most_ahead=4):
        assert len(begun) <= handed_on + 4
        handed_on += len(ready)
    assert handed_on == 30
