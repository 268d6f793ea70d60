"""Small helpers for sentences."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress

# The end of a message that is there to be copied.
TO_PASTE = r"(?:(?<=add: )(?=--)|(?<=To use it again: )|(?<=give it as text: )).*"
# What a line is never broken inside: that, something in quotes, an option with its value, or a word.
UNBROKEN = rf"{TO_PASTE}|`[^`]*`\S*|'[^']*'\S*|--[a-z-]+ [A-Z\d]+\b\S*|\S+"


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


def abridged(message: str, most: int) -> str:
    """A message without its middle if it is too long. What it offers to paste stays whole."""
    found = re.search(TO_PASTE, message)
    end = found.start() if found else len(message)
    return message if end <= most else f"{message[: most // 2]} ... {message[end - most // 2 :]}"


def wrapped(line: str, width: int, indent: str = "  ", whole: Iterable[str] = ()) -> str:
    """Break a line between words, but not inside any of `whole`. A width of 0 has no limit."""
    if not width or len(line) <= width:
        return line
    lines = [""]
    for word in re.findall(" *(?:" + "".join(rf"{re.escape(text)}\S*|" for text in whole) + UNBROKEN + ")", line):
        if lines[-1] and len(lines[-1] + word) > width:
            lines.append(indent + word.lstrip())
        else:
            lines[-1] += word
    return "\n".join(lines)


def terminal_width(descriptor: int) -> int:
    """In columns, or 0 if it is no terminal or does not know its size."""
    with suppress(OSError):
        return os.get_terminal_size(descriptor).columns
    return 0


def first_few(sentences: list[str], most: int) -> tuple[str, ...]:
    untold = len(sentences) - most
    return (*sentences[:most], f"and {untold} more") if untold > 0 else tuple(sentences)
