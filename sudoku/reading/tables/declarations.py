"""The columns of a table that could say that a row is a variant."""

from collections.abc import Iterable

from sudoku.batch import Fault
from sudoku.reading.grids.declared import may_declare_variant, unread_rules_fault
from sudoku.reading.tables.columns import Fields, Path, value_at
from sudoku.variants.rule import Rule

MOST_HARMLESS = 100  # values remembered of each column


class Declarations:
    def __init__(self, paths: Iterable[Path], known_keys: set[str], added_rules: tuple[Rule, ...]) -> None:
        # Each path with the values that have been found harmless in any row, which the scanner may therefore pass.
        self.harmless: dict[Path, list[object]] = {path: [] for path in paths if any(map(may_declare_variant, path))}
        self.known_keys, self.added_rules = known_keys, added_rules

    def fault_of(self, row: Fields, own_rules: tuple[Rule, ...] = ()) -> Fault | None:
        """The fault of a row that declares rules which would not be applied."""
        for path, harmless in self.harmless.items():
            value = value_at(row, path)
            if value in harmless:
                continue
            if fault := self._first_fault([(key, value) for key in path], own_rules):
                return fault
            if not own_rules and len(harmless) < MOST_HARMLESS:
                harmless.append(value)
        return self._first_fault([(key, row[key]) for key in row.keys() - self.known_keys], own_rules)

    def _first_fault(self, members: list[tuple[str, object]], own_rules: tuple[Rule, ...]) -> Fault | None:
        for key, value in members:
            if fault := unread_rules_fault(key, value, own_rules, self.added_rules):
                return fault
        return None
