"""Which column of a table holds the puzzles, and which their answers.

Three rules choose, in this order: the option, the contents, the name. If they
leave more than one column, that is an error which names the option.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from sudoku.batch import Fault, Reading
from sudoku.grid import InputError
from sudoku.puzzle import Puzzle, is_mask
from sudoku.reading.collector import ANSWERS_DROPPED, Collector
from sudoku.reading.grids.cells import has_only_global_rules, is_full, is_readable
from sudoku.reading.grids.values import (
    SeveralGrids,
    fills_in,
    grid_of,
    grids_inside,
    is_missing,
    is_mostly,
    puzzles_among,
    without_echoes,
)
from sudoku.reading.leftovers import could_hold_grid
from sudoku.reading.tables import names
from sudoku.reading.tables.added import our_solutions
from sudoku.words import listed

Fields: TypeAlias = Mapping[str, Any]  # a row
Path: TypeAlias = tuple[str, ...]  # a column's key, and then those of any objects inside it

DEEPEST_PATH = 8
LONGEST_ID = 19  # digits in a 64-bit number, which could pass for what is left of a grid
MOST_COMPARED = 16  # columns of puzzles, each with every other


def paths_of(row: Fields, outer: Path = ()) -> Iterator[Path]:
    for key, value in row.items():
        if isinstance(value, dict) and value and len(outer) < DEEPEST_PATH and not grid_of(value):
            yield from paths_of(value, (*outer, key))
        else:
            yield (*outer, key)


def value_at(row: Any, path: Path) -> object:
    for key in path:
        row = row.get(key) if isinstance(row, dict) else None
    return row


class Field(NamedTuple):
    """Where a grid stands in each row: at one path, or at 81 that hold a cell each."""

    name: str
    paths: tuple[Path, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        """The table's own columns that it lies in."""
        return tuple(dict.fromkeys(path[0] for path in self.paths))

    def value(self, row: Fields) -> object:
        if len(self.paths) == 1:
            return value_at(row, self.paths[0])
        cells = [value_at(row, path) for path in self.paths]
        return None if all(map(is_missing, cells)) else cells


class Sample:
    """What the first rows hold in one field."""

    def __init__(self, field: Field, rows: list[Fields]) -> None:
        self.field, self.name = field, field.name
        self.values = values = [field.value(row) for row in rows]
        self.grids = [grid_of(value) for value in values]
        self.present = [value for value in values if not is_missing(value)]
        self.has_full = any(map(is_full, self.grids))
        self.has_open = any(is_readable(grid) and not is_full(grid) and not is_mask(grid.givens) for grid in self.grids)
        texts = [str(value) for value, grid in zip(values, self.grids, strict=True) if _is_damaged(grid)]
        were_grids = [text for text in texts if len(text) > LONGEST_ID or "E+" in text.upper()]
        self.is_damaged = 2 * len(were_grids) > len(self.present)

    @cached_property
    def inner_grids(self) -> list[Reading]:
        """Those in lists, such as the steps of a solution or the messages of a chat."""
        nested = (value for value in self.present[:5] if isinstance(value, list) and not grid_of(value))
        return [grid for value in nested for grid in grids_inside(value) if is_readable(grid)]

    def says_more_than(self, other: "Sample") -> bool:
        """Whether it holds the same givens, some with a player's entries or with rules that the other lacks."""
        pairs = zip(self.grids, other.grids, strict=True)
        compared = [(mine, theirs) for mine, theirs in pairs if is_readable(mine) and is_readable(theirs)]
        has_same_givens = is_mostly([mine.givens == theirs.givens for mine, theirs in compared])
        return has_same_givens and any(_adds_to(mine, theirs) for mine, theirs in compared)

    def is_work_on(self, other: "Sample") -> bool:
        pairs = zip(self.grids, other.grids, strict=True)
        differing = [
            (mine, theirs) for mine, theirs in pairs if mine != theirs and is_readable(mine) and is_readable(theirs)
        ]
        return 2 * sum(fills_in(*pair) for pair in differing) >= len(differing) > 0


def _adds_to(grid: Puzzle, other: Puzzle) -> bool:
    if grid.givens != other.givens or other.is_game or other.has_marks:
        return False
    return set(grid.rules) > set(other.rules) or (grid.is_game and set(grid.rules) == set(other.rules))


def _is_damaged(grid: Reading | None) -> bool:
    return isinstance(grid, Fault) and not isinstance(grid, SeveralGrids)


def samples_of(keys: Iterable[str], rows: list[Fields]) -> list[Sample]:
    """A sample of each field, with every set of 81 columns that hold a cell each as one."""
    paths = {".".join(path): path for row in (dict.fromkeys(keys), *rows) for path in paths_of(row)}
    cell_sets = names.cell_columns(list(paths))
    taken = {name for cells in cell_sets.values() for name in cells}
    fields = [Field(name, (path,)) for name, path in paths.items() if name not in taken]
    fields += [Field(name, tuple(paths[cell] for cell in cells)) for name, cells in cell_sets.items()]
    return [Sample(field, rows) for field in fields]


def choose_columns(samples: list[Sample], collector: Collector) -> tuple[Sample | None, list[Sample]]:
    """The puzzles, if any column holds them, and their answers, if those are wanted."""
    options = collector.options
    puzzles = by_option(samples, options.puzzle_column, "--puzzle-column")
    answers = by_option(samples, options.answer_column, "--answer-column")
    if options.of_answers:  # the answers are then all that is read
        answers = answers or by_name(answers_by_contents(samples, None), names.answer_rank, "answer", collector)
        return answers or by_name(puzzles_by_contents(samples), names.puzzle_rank, "answer", collector), []
    not_answers = [sample for sample in samples if sample is not answers]
    puzzles = puzzles or by_name(puzzles_by_contents(not_answers), names.puzzle_rank, "puzzle", collector)
    if puzzles is None:
        return None, []
    _remark_on_rules_apart(not_answers, puzzles, collector)
    others = [sample for sample in samples if sample is not puzzles]
    if options.drops_answers and any(one.has_full for one in answers_by_contents(others, puzzles)):
        collector.skipped.remark(ANSWERS_DROPPED)
    are_passed_on_in_rows = options.passes_on and options.keeps_rows
    if not options.answers or are_passed_on_in_rows:
        return puzzles, []
    possible = [answers] if answers else answers_by_contents(others, puzzles)
    _refuse_one_hot(possible or others, collector, are_answers=bool(possible))
    if not possible:
        _remark_on_inner_grids(others, collector)
    return puzzles, _choose_answers(possible, collector)


def _choose_answers(possible: list[Sample], collector: Collector) -> list[Sample]:
    """Answers that are only passed on may be in several columns, among which a later command must choose."""
    best_rank = min((names.answer_rank(sample.name) for sample in possible), default=None)
    tied = [sample for sample in possible if names.answer_rank(sample.name) == best_rank]
    if collector.options.passes_on and len(tied) > 1:
        return tied
    best = by_name(possible, names.answer_rank, "answer", collector)
    return [best] if best else []


def _remark_on_rules_apart(samples: list[Sample], puzzles: Sample, collector: Collector) -> None:
    if apart := [sample for sample in samples if _holds_rules_apart(sample, puzzles)]:
        collector.skipped.remark(
            f"the rules in column {_listed(apart, 'and')} were not applied; put them after the grid, in its own column"
        )


def _remark_on_inner_grids(samples: list[Sample], collector: Collector) -> None:
    if unchecked := [sample for sample in samples if any(map(is_full, sample.inner_grids))]:
        fate = "not checked" if collector.options.checks_answers else "left out"
        collector.skipped.remark(
            f"the grids inside {_listed(unchecked, 'and')} were {fate}; --answer-column names them"
        )


def _refuse_one_hot(samples: list[Sample], collector: Collector, *, are_answers: bool) -> None:
    """Answers with a number for each digit of each cell would all be scored as wrong, or not be checked at all."""
    for sample in samples:
        numbers = _numbers_in(sample.present[0]) if sample.present else []
        has_one_digit_a_cell = len(numbers) == 81 * 9 and 80 < sum(numbers) < 82  # and so is no set of pencil marks
        is_answer = are_answers or names.hints_at_answer(sample.name) or has_one_digit_a_cell
        are_grids = any(is_full(grid) for grid in sample.inner_grids)  # nine or ten of them
        if (
            len(numbers) in (81 * 9, 81 * 10)
            and is_answer
            and not are_grids
            and not any(map(is_readable, sample.grids))
        ):
            cause = f"{sample.name!r} holds {len(numbers)} numbers for each answer; save one digit for each cell"
            if not collector.options.passes_on:
                raise InputError(cause)
            collector.skipped.remark(f"the answers were left out: {cause}")


def _numbers_in(value: object) -> list[float]:
    if isinstance(value, list):
        return [number for item in value for number in _numbers_in(item)]
    return [value] if isinstance(value, int | float) else []


class NoSuchColumn(InputError):
    pass


class NoPuzzles(InputError):
    pass


class AnswersAlone(NoPuzzles):
    pass


def by_option(samples: list[Sample], name: str | None, option: str) -> Sample | None:
    """The column that an option names, in any letter case. A set of 81 is named by its first or last."""
    if name is None:
        return None
    exact = [sample for sample in samples if sample.name == name]
    if found := exact or [sample for sample in samples if name.lower() in sample.name.strip().lower().split("..")]:
        return found[0]
    if kept := [sample for sample in samples if sample.name == f"input.{name}"]:  # where `--keep` puts it in JSON
        return kept[0]
    raise NoSuchColumn(f"{option}: there is no column {name!r}; the columns are {_listed(samples[:20], 'and')}")


def puzzles_by_contents(samples: list[Sample]) -> list[Sample]:
    """Grids with blanks are puzzles, unless they are work on others. Full grids are puzzles only if nothing else is."""
    with_blanks = [sample for sample in samples if sample.has_open][:MOST_COMPARED]
    with_blanks = [sample for sample in with_blanks if not _is_rules_alone(sample)] or with_blanks
    with_blanks = [sample for sample in with_blanks if not _only_adds_to_another(sample, with_blanks)] or with_blanks
    puzzles = [sample for sample in with_blanks if not _is_attempt(sample, with_blanks)]
    if found := puzzles or list(filter(_has_lost_puzzles, samples)) or with_blanks:
        return found
    if any(puzzles_among(sample.inner_grids) for sample in samples):
        return []  # the puzzles are inside a list, so a full grid beside it is an answer
    if full := [sample for sample in samples if sample.has_full or sample.is_damaged]:
        return _full_grids_as_puzzles(full, [sample for sample in samples if sample not in full])
    return [sample for sample in samples if names.names_puzzle(sample.name) and not sample.inner_grids]


def _full_grids_as_puzzles(full: list[Sample], others: list[Sample]) -> list[Sample]:
    """If these were really the answers to puzzles that were not recognised, every wrong one would pass."""
    way_out = "to judge them alone, name them with --puzzle-column"
    not_answers = [sample for sample in full if not names.hints_at_answer(sample.name)]
    if not not_answers:
        raise AnswersAlone(f"no column holds the puzzles to the answers in {full[0].name!r}; {way_out}")
    is_named = any(names.surely_names_puzzle(sample.name) for sample in not_answers)
    if not is_named and any(map(_could_spell_grid, zip(*(sample.values for sample in others), strict=True))):
        cause = "the other columns could spell their puzzles, in a layout that cannot be read"
        raise NoPuzzles(f"{not_answers[0].name!r} holds full grids, and {cause}; {way_out}")
    return not_answers


def _could_spell_grid(row: Iterable[object]) -> bool:
    return could_hold_grid(" ".join("." if is_missing(value) else str(value) for value in row))


def _is_rules_alone(sample: Sample) -> bool:
    """Whether a column holds only the likes of `@diagonal`, which beside a column of grids is no puzzle."""
    has_more = any(is_readable(grid) and not has_only_global_rules(grid) for grid in sample.grids)
    return not has_more and not names.names_puzzle(sample.name)


def _holds_rules_apart(sample: Sample, puzzles: Sample) -> bool:
    pairs = zip(sample.values, sample.grids, strict=True)
    has_bare_rules = any(is_readable(grid) and str(value).lstrip().startswith("@") for value, grid in pairs)
    return has_bare_rules and sample is not puzzles and not sample.says_more_than(puzzles)


def _only_adds_to_another(sample: Sample, others: list[Sample]) -> bool:
    """Whether it is the games or the rules of a column that is at least as well named, and so is read with that."""
    own_rank = names.puzzle_rank(sample.name)
    return any(sample.says_more_than(other) and names.puzzle_rank(other.name) <= own_rank for other in others)


def _is_attempt(sample: Sample, others: list[Sample]) -> bool:
    """A puzzle looks like an attempt at its own minimized copy, so a name that surely means a puzzle outweighs that."""
    if names.hints_at_answer(sample.name):
        return True
    return not names.surely_names_puzzle(sample.name) and any(map(sample.is_work_on, others))


def _has_lost_puzzles(sample: Sample) -> bool:
    if not sample.present:
        return names.names_puzzle(sample.name)
    return sample.is_damaged and not sample.has_full and not names.hints_at_answer(sample.name)


def answers_by_contents(samples: list[Sample], puzzles: Sample | None) -> list[Sample]:
    """Grids that are full or fill in the puzzles are answers. So is whatever stands under an answer's plain name."""
    ours = our_solutions({sample.name: sample.present for sample in samples})
    every, samples = samples, [sample for sample in samples if not _is_aside(sample)]
    empty = [sample for sample in samples if names.names_answer(sample.name) and not sample.present]
    found = [sample for sample in samples if _holds_answers(sample, puzzles)]
    # The solutions that `batch` added give way to the user's own answers, even to a column that has none.
    theirs = [sample for sample in found if sample.name not in ours]
    if theirs := theirs or [sample for sample in empty if sample.name not in ours][:1]:
        return theirs
    could_be_in_a_list = any(any(map(is_full, sample.inner_grids)) for sample in every)  # as in a chat
    return [] if could_be_in_a_list else found[:1] or empty[:1]


def _is_aside(sample: Sample) -> bool:
    """A name such as `answer_time` is no reason to pass over a column of full grids."""
    return names.is_our_aside(sample.name) or (names.is_aside(sample.name) and not sample.has_full)


def _holds_answers(sample: Sample, puzzles: Sample | None) -> bool:
    if puzzles and any(map(_is_answer_after_echo, sample.grids, puzzles.grids)):
        return True
    if not (sample.has_full or sample.has_open):
        return sample.is_damaged or (names.names_answer(sample.name) and any(map(_is_reply, sample.present)))
    if names.hints_at_answer(sample.name):
        return True
    if puzzles is None:
        return sample.has_full
    return sample.grids != puzzles.grids and (sample.has_full or sample.is_work_on(puzzles))


def _is_answer_after_echo(grid: Reading | None, puzzle: Reading | None) -> bool:
    return isinstance(grid, SeveralGrids) and is_full(without_echoes(grid, puzzle))


def _is_reply(value: object) -> bool:
    """Whether a value is words where a grid should be, and not a figure such as a count of solutions."""
    text = value.strip().lower() if isinstance(value, str) else "0"
    return text not in ("true", "false", "yes", "no") and not (len(text) < 16 and text.replace(".", "", 1).isdigit())


def by_name(found: list[Sample], rank: Callable[[str], Any], role: str, collector: Collector) -> Sample | None:
    """Of the columns that the contents allow, the one whose name fits best. The user is told of its rivals."""
    if not found:
        return None
    best = min(found, key=lambda sample: rank(sample.name))
    rivals = [sample for sample in found if sample is not best and (role == "answer" or sample.grids != best.grids)]
    if tied := [sample for sample in rivals if rank(sample.name) == rank(best.name)]:
        raise InputError(f"the {role}s could be in {_listed([best, *tied], 'or')}; choose with --{role}-column")
    passed = [sample for sample in rivals if not _is_aside(sample) and sample.grids != best.grids]
    if passed := [sample for sample in passed if role == "answer" or not names.hints_at_answer(sample.name)]:
        remark = (
            f"the {role}s were read from {best.name.strip()!r}, not {_listed(passed, 'or')}; --{role}-column chooses"
        )
        collector.skipped.remark(remark)
    return best


def _listed(samples: list[Sample], last: str) -> str:
    return listed((repr(sample.name.strip()) for sample in samples), last) if samples else "none"
