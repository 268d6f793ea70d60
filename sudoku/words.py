"""Small helpers for sentences."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def share(part: int, whole: int) -> str:
    """A percentage that is never rounded to all or to none."""
    return f"{part / whole if part in (0, whole) else min(max(part / whole, 0.0001), 0.9999):.2%}"


def printable(text: str) -> str:
    """Text with whatever a terminal would act on written as an escape."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shortened(text: str, most: int = 40) -> str:
    """The start of someone's text, to quote in a message."""
    return text if len(text) <= most else text[:most] + "..."


def first_few(sentences: list[str], most: int) -> tuple[str, ...]:
    untold = len(sentences) - most
    return (*sentences[:most], f"and {untold} more") if untold > 0 else tuple(sentences)
