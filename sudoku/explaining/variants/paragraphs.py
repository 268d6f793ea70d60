"""How a step's sentences are laid out: a few run on, and many have a line each."""

from collections.abc import Iterable

from sudoku.explaining.names import capitalised

FEW_SENTENCES, FEW_CHARACTERS = 3, 200  # that may run on


def in_lines(sentences: Iterable[str]) -> list[str]:
    """If they are too much for a paragraph, each is made to start a line."""
    own = list(sentences)
    runs_on = len(own) == 1 or (len(own) <= FEW_SENTENCES and sum(map(len, own)) <= FEW_CHARACTERS)
    return own if runs_on else [f"\n{sentence}" for sentence in own]


def as_sentences(*parts: str) -> str:
    """The last has no full stop yet."""
    spaced = [f"\n{capitalised(part[1:])}" if part[0] == "\n" else f" {capitalised(part)}" for part in parts if part]
    return ".".join(spaced).lstrip()
