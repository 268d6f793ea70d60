"""Verdicts on several grids, for a person at a terminal: each starts with its place, and advice is given once."""

from sudoku.batch import Batch
from sudoku.cli.console import fitted
from sudoku.report import Report
from sudoku.words import printable


class Listing:
    def __init__(self, *, has_one_input: bool) -> None:
        self.has_one_input = has_one_input
        self.records = 0
        self.advised: set[str] = set()  # the options that have been pointed to

    @staticmethod
    def takes(report: Report) -> bool:
        from sudoku.questions.judgements import Judgements  # here, so that only a run on a terminal loads it

        return isinstance(report, Judgements)

    def lines(self, report: Report, terminal: int) -> list[str]:
        lines = []
        for index in range(len(report)):
            self.records += 1
            result = report.result(index)
            first, *others = filter(None, map(self._without_old_advice, result.reasons))
            lines.append(f"{self._place(report.batch, index)}: {result.status} - {first}")
            lines += [f"  {reason}" for reason in others]
        return [fitted(printable(line), terminal, "    ") for line in lines]

    def _place(self, batch: Batch, index: int) -> str:
        if batch.file:
            return batch.place(index, batch.file)
        return f"line {batch.lines[index]}" if self.has_one_input else f"grid {self.records}"

    def _without_old_advice(self, reason: str) -> str:
        from sudoku.engine.checking.diagnose import GENERAL_ADVICE

        for option, endings in GENERAL_ADVICE.items():
            for ending in filter(reason.endswith, endings):
                if option in self.advised:
                    return reason.removesuffix(ending).rstrip(",; ")
                self.advised.add(option)
        return reason
