"""Passing the input's answers on to a table, so that `validate` further down a chain checks them, and not ours."""

from collections.abc import Callable, Iterator

from sudoku.batch import Batch


class AnswerColumns:
    """Names the columns of answers that each batch is to write. A table has those of its first batch throughout."""

    def __init__(self, *, may_vary: bool) -> None:
        self.may_vary = may_vary  # as the keys of JSON may
        self.fixed: tuple[str, ...] | None = None

    def named(self, batches: Iterator[Batch], remark: Callable[[str], None]) -> Iterator[Batch]:
        for batch in batches:
            names = answer_names(batch)
            if self.fixed is None or self.may_vary:
                self.fixed = names
            if not set(names) <= set(self.fixed):
                remark("its answers were left out, since the table began with no column for them; use --format json")
            batch.cargo.answer_names = self.fixed
            yield batch


def answer_names(batch: Batch) -> tuple[str, ...]:
    header = batch.cargo.header
    if header and header.answers:
        return tuple(batch.cargo.rival_answers())
    are_in_kept_rows = header is not None and header.has_puzzle
    return ("answer",) if batch.has_answers and not are_in_kept_rows else ()
