"""Which column of a table holds the puzzles, and which their answers.

An option settles either. Otherwise the puzzles are chosen by their contents and then by their name, and the answers
are the only column that could hold them. Any doubt that is left is an error, which names the option.
"""

from collections.abc import Iterable

from sudoku.codings import other_coding
from sudoku.grid import InputError
from sudoku.reading.collector import ANSWERS_DROPPED, Collector
from sudoku.reading.grids.cells import has_only_global_rules, is_readable
from sudoku.reading.grids.values import is_missing, puzzles_among
from sudoku.reading.leftovers import could_hold_grid
from sudoku.reading.tables import names
from sudoku.reading.tables.answers import possible_answers, unchecked_columns, why_unreadable
from sudoku.reading.tables.samples import Field, Fields, Sample, names_of, value_at

MOST_COMPARED = 16  # the most columns of puzzles that are compared with each other


def choose_columns(
    samples: list[Sample], rows: list[Fields], collector: Collector
) -> tuple[Sample | None, list[Sample]]:
    """The puzzles, if any column holds them, and their answers, if those are wanted.

    Answers that are only passed on may be in several columns, among which a later command must choose.
    """
    options = collector.options
    puzzles = by_option(samples, rows, options.puzzle_column, "--puzzle-column")
    answers = by_option(samples, rows, options.answer_column, "--answer-column")
    if options.of_answers:  # the answers are then all that is read
        found = [answers] if answers else possible_answers(samples, None) or puzzles_by_contents(samples)
        return next(iter(_readable(_only_one(found, "answer"), samples, collector)), None), []
    not_answers = [sample for sample in samples if sample is not answers]
    puzzles = puzzles or _best_named(puzzles_by_contents(not_answers), collector)
    if puzzles is None:
        return None, []
    if cause := other_coding(puzzles.numbers):
        raise InputError(f"{puzzles.name!r} has {cause}")
    others = [sample for sample in samples if sample is not puzzles]
    if options.drops_answers and any(one.has_full for one in possible_answers(others, puzzles)):
        collector.skipped.remark(ANSWERS_DROPPED)
    are_passed_on_in_rows = options.passes_on and options.keeps_rows
    if not options.answers or are_passed_on_in_rows:
        return puzzles, []
    found = [answers] if answers else possible_answers(others, puzzles)
    if options.passes_on and len(found) > 1:
        return puzzles, found
    if not found and (unchecked := unchecked_columns(others)):
        fate = "not checked" if options.checks_answers else "left out"
        collector.skipped.remark(f"any answers inside {names_of(unchecked)} were {fate}; --answer-column names them")
    return puzzles, _readable(_only_one(found, "answer"), others, collector)


def _only_one(found: list[Sample], role: str) -> list[Sample]:
    if len(found) > 1:
        raise InputError(f"the {role}s could be in {names_of(found, 'or')}; choose with --{role}-column")
    return found


def _readable(answers: list[Sample], others: list[Sample], collector: Collector) -> list[Sample]:
    """The answers, after checking their coding. In an unknown coding they would all be scored wrong, or ignored."""
    for sample in answers or others:
        if cause := why_unreadable(sample, is_chosen=bool(answers)):
            if not collector.options.passes_on:
                raise InputError(f"{sample.name!r} has {cause}")
            collector.skipped.remark(f"the answers were left out: {sample.name!r} has {cause}")
            return []
    return answers


class NoSuchColumn(InputError):
    pass


class NoPuzzles(InputError):
    pass


class AnswersAlone(NoPuzzles):
    pass


def by_option(samples: list[Sample], rows: list[Fields], name: str | None, option: str) -> Sample | None:
    """The column that an option names, in any letter case. A set of 81 columns is named by its first or last."""
    if name is None:
        return None
    exact = [sample for sample in samples if sample.name == name]
    if found := exact or [sample for sample in samples if name.lower() in sample.name.strip().lower().split("..")]:
        return found[0]
    if kept := [sample for sample in samples if sample.name == f"input.{name}"]:  # where `--keep` puts it in JSON
        return kept[0]
    for path in ((*name.split("."),), ("input", *name.split("."))):  # a whole object, or a part of a message
        if any(value_at(row, path) is not None for row in rows):
            return Sample(Field(name, (path,)), rows)
    raise NoSuchColumn(f"{option}: there is no column {name!r}; the columns are {names_of(samples)}")


def puzzles_by_contents(samples: list[Sample]) -> list[Sample]:
    """The columns whose contents could be the puzzles.

    Grids with blanks are puzzles, unless they are attempts at another column's puzzles. Full grids are puzzles only if
    nothing else is.
    """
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
    """The columns of full grids that may be read as puzzles. Raise an error if they look like answers.

    If they were really the answers to puzzles that were not recognised, every wrong answer would pass.
    """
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
    """Whether a column holds only rules such as `@diagonal`. Beside a column of grids, it is not the puzzles."""
    has_more = any(is_readable(grid) and not has_only_global_rules(grid) for grid in sample.grids)
    return not has_more and not names.names_puzzle(sample.name)


def _only_adds_to_another(sample: Sample, others: list[Sample]) -> bool:
    """Whether this column only adds entries or rules to the puzzles of another column.

    The other column's name must fit a puzzle at least as well. The two columns are then read together.
    """
    own_rank = names.puzzle_rank(sample.name)
    return any(sample.says_more_than(other) and names.puzzle_rank(other.name) <= own_rank for other in others)


def _is_attempt(sample: Sample, others: list[Sample]) -> bool:
    """Whether a column holds attempts at the puzzles of another.

    A puzzle looks like an attempt at its own minimized copy, so a name that surely means a puzzle outweighs the
    contents.
    """
    if names.hints_at_answer(sample.name):
        return True
    return not names.surely_names_puzzle(sample.name) and any(map(sample.is_work_on, others))


def _has_lost_puzzles(sample: Sample) -> bool:
    if not sample.present:
        return names.names_puzzle(sample.name)
    return sample.is_damaged and not sample.has_full and not names.hints_at_answer(sample.name)


def _best_named(found: list[Sample], collector: Collector) -> Sample | None:
    """Of the columns that could be the puzzles, the one whose name fits best. The user is told of its rivals."""
    if not found:
        return None
    best = min(found, key=lambda sample: names.puzzle_rank(sample.name))
    rivals = [sample for sample in found if sample.grids != best.grids]
    _only_one([best, *(one for one in rivals if names.puzzle_rank(one.name) == names.puzzle_rank(best.name))], "puzzle")
    if passed := [one for one in rivals if not one.is_aside and not names.hints_at_answer(one.name)]:
        collector.skipped.remark(
            f"the puzzles were read from {names_of([best])}, not {names_of(passed, 'or')}; --puzzle-column chooses"
        )
    return best
