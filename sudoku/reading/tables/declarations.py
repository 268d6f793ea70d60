"""Watching the columns of a table for a row whose rules would not be applied."""

from collections.abc import Iterable

from sudoku.batch import Fault
from sudoku.reading.grids.declared import could_hold_rules, is_key_of_rules, unread_rules_fault
from sudoku.reading.tables.samples import Fields, Path, Sample, value_at
from sudoku.variants.rule import Rule

MOST_HARMLESS = 100  # the most harmless values that are remembered for each column


class Declarations:
    """Finds rules that a row declares but that would not be applied.

    `named` are the rules of `--rules`. If that option says `classic`, nothing is watched.
    """

    def __init__(self, samples: Iterable[Sample], passed_keys: set[str], named: tuple[Rule, ...] | None) -> None:
        self.named, self.are_settled, self.passed_keys = named, named == (), passed_keys
        # Each watched path, with the values that have been found harmless there. The fast paths pass only those.
        self.harmless: dict[Path, list[object]] = {}
        self.plain_keys: set[str] = set()  # the columns that need a look only where they hold a list or an object
        for sample in () if self.are_settled else samples:
            self.plain_keys.update(sample.field.keys)
            if _could_state_rules(sample):
                self.harmless[sample.field.paths[0]] = []

    def fault_of(self, row: Fields, own_rules: tuple[Rule, ...] = ()) -> Fault | None:
        if self.are_settled:
            return None
        for path, harmless in self.harmless.items():
            value = value_at(row, path)
            if value in harmless:
                continue
            if fault := unread_rules_fault(path[0], _cut_to(path[1:], value), own_rules, self.named):
                return fault
            if not own_rules and len(harmless) < MOST_HARMLESS:
                harmless.append(value)
        for key, value in row.items():
            needs_look = key not in self.plain_keys or isinstance(value, list | dict)
            needs_look &= key not in self.passed_keys
            if needs_look and (fault := unread_rules_fault(key, value, own_rules, self.named)):
                return fault
        return None


def _could_state_rules(sample: Sample) -> bool:
    """Whether a column might declare rules. One that has only had empty lists so far might do so later."""
    path = sample.field.paths[0]
    return (
        any(map(is_key_of_rules, path))
        or all(str(value) == "[]" for value in sample.values)
        or any(could_hold_rules(path[-1], value) for value in sample.values)
    )


def _cut_to(path: Path, value: object) -> object:
    """The value, wrapped in nested objects so that it stands at this path."""
    for key in reversed(path):
        value = {key: value}
    return value
