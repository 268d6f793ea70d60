"""Which columns of a table our own commands added to it.

Our columns run from a `status` to a `message`, with only our names between. A user's table may well have columns with
those names too. So the statuses must be ours, and the columns between must be those that one of our commands writes.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from sudoku.cargo import ADDED_NAMES, Added
from sudoku.result import Status

NUMBER = re.compile(r"_\d+$")  # the suffix that one of our names takes where it would clash with the user's
# JSON has these after `message`, with `solution` among them.
AFTER_MESSAGE = {"file", "other_solution"}
# Any command that adds columns between `status` and `message` adds at least one of these.
TELLING_NAMES = {"solution", "wrong_cells", "limit_reached", "technique", "spare", "canonical", "duplicate_of"}
STATUS_NAMES = [status.value for status in Status]

Values = Mapping[str, Sequence[object]]  # what the first rows hold in each column, in the columns' order


def added_columns(columns: Values) -> tuple[Added, ...]:
    """For each command that left its verdicts, the keys of its columns."""
    found = []
    for run in _runs(columns):
        names = list(map(_our_name, run))
        if "message" in names and "file" not in names[: names.index("message")]:
            added = dict(zip(names[: names.index("message") + 1], run, strict=False))
            if _is_ours(added, columns):
                found.append(added)
    return tuple(found)


def our_solutions(columns: Values) -> set[str]:
    """The columns that hold the solver's solutions, and no answers of the user's."""
    runs = [run for run in _runs(columns) if "message" in map(_our_name, run)]
    return {key for run in runs for key in run if _our_name(key) == "solution"}


def _our_name(key: str) -> str:
    """A key inside an object comes after a dot, as in `input.status_2`."""
    return NUMBER.sub("", key.rpartition(".")[2])


def _runs(columns: Values) -> list[list[str]]:
    """Each column of our statuses, and the columns with our names that follow it in the same object."""
    keys, runs = list(columns), []
    for place, status in enumerate(keys):
        if _our_name(status) == "status" and columns[status] and all(one in STATUS_NAMES for one in columns[status]):
            runs.append([status, *takewhile(lambda key: _follows(key, status), keys[place + 1 :])])  # noqa: B023
    return runs


def _follows(key: str, status: str) -> bool:
    is_in_same_object = key.rpartition(".")[0] == status.rpartition(".")[0]
    return is_in_same_object and _our_name(key) != "status" and _our_name(key) in ADDED_NAMES | AFTER_MESSAGE


def _is_ours(added: Added, columns: Values) -> bool:
    """Whether these columns could have been written by one of our commands.

    We write `solved` only with a solution, `wrong` only with the wrong cells, and `read` with no message.
    """
    if added.keys() - {"status", "answer", "message"}:
        return not TELLING_NAMES.isdisjoint(added)
    statuses, messages = columns[added["status"]], columns[added["message"]]
    if Status.SOLVED in statuses or Status.WRONG in statuses:
        return False
    return len(messages) <= len(statuses) - statuses.count(Status.READ)
