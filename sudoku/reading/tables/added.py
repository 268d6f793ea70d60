"""Which columns of a table our own commands added to it.

They run from a `status` to a `message`, with only our names between. A user's table may well have columns of those
names, so their values must be ours too.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from sudoku.cargo import ADDED_NAMES, Added
from sudoku.result import PLAIN_NOTES, Status

NUMBER = re.compile(r"_\d+$")  # that one of our names takes where it would clash
# JSON has these after `message`, with `solution` among them.
AFTER_MESSAGE = {"file", "other_solution"}
# How the commonest messages of `rate`, `validate`, `count` and `minimize` go.
OUR_WORDS = re.compile(
    r"hardest technique: |needs more than the techniques|the grid is full|the answer (?:is|does|belongs) "
    r"|exactly [\d,]+ solutions|more solutions than the limit|\d+ spare givens? removed"
    r"|\d repeats in |expected 81 cells"
)
PLAIN_MESSAGES = tuple(notes[0] for notes in PLAIN_NOTES.values() if notes)
STATUS_NAMES = [status.value for status in Status]

Values = Mapping[str, Sequence[object]]  # what the first rows hold in each column, in the columns' order


def added_columns(columns: Values) -> tuple[Added, ...]:
    """For each command that left its verdicts, the keys of its columns."""
    found = []
    for run in _runs(columns):
        names = list(map(_our_name, run))
        if "message" in names and "file" not in names[: names.index("message")]:
            added = dict(zip(names[: names.index("message") + 1], run, strict=False))
            if _are_our_messages(columns[added["message"]], columns[added["status"]]):
                found.append(added)
    return tuple(found)


def our_solutions(columns: Values) -> set[str]:
    """The columns that hold the solver's solutions, and no answers of the user's."""
    return {key for run in _runs(columns) for key in run if _our_name(key) == "solution"}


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


def _are_our_messages(messages: Sequence[object], statuses: Sequence[object]) -> bool:
    if not messages:  # a command that judges nothing has none, and `shuffle` removes those that name cells
        return Status.READ in statuses or Status.WRONG in statuses
    unjudged = statuses.count(Status.READ)  # such rows of ours have no message
    return (0 < unjudged <= len(statuses) - len(messages)) or any(
        isinstance(text, str) and (text.startswith(PLAIN_MESSAGES) or OUR_WORDS.match(text)) for text in messages
    )
