"""How a step's sentences are laid out: a few share a paragraph, and many get a line each."""

from collections.abc import Iterable

from sudoku.explaining.names import capitalised

FEW_SENTENCES, FEW_CHARACTERS = 3, 200  # the most that may share a paragraph


def in_lines(sentences: Iterable[str]) -> list[str]:
    """The sentences, each starting a new line if they are too many or too long for one paragraph."""
    own = list(sentences)
    runs_on = len(own) == 1 or (len(own) <= FEW_SENTENCES and sum(map(len, own)) <= FEW_CHARACTERS)
    return own if runs_on else [f"\n{sentence}" for sentence in own]


def as_sentences(*parts: str) -> str:
    """Join the parts as sentences. The last sentence is left without its full stop."""
    spaced = [f"\n{capitalised(part[1:])}" if part[0] == "\n" else f" {capitalised(part)}" for part in parts if part]
    return ".".join(spaced).lstrip()
