"""The lists and objects in a program's source, as nested values like those of JSON."""

import json
import re
from contextlib import suppress

from sudoku.grid import InputError

DEEPEST = 64
STRING = r""" "[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"? | '(?![(\[])[^'\\\n]*+(?:\\.[^'\\\n]*+)*+' """
# A `#` opens a comment, but not in Lisp's `#(` and `#2A(`, in `#N/A`, or in a number before a list: `#3: [`.
COMMENT = r"""(?:\#(?!\(|N/A|\d+(?:A|[:.)]?\ *)[\[{("'])|//)[^\n]*+ | /\*[^\n]*?\*/"""
WORD = r"""[^\s\[\]{}():,;|="']++"""
# A word before a bracket, such as `array(`, `vec![` or `#(`, is part of the bracket.
TOKEN = re.compile(
    rf"""{STRING} | (?P<comment>{COMMENT}) | (?:[A-Za-z\#][\w.!]*+)?[\[{{(] | [\]}}):;|\n] | {WORD}""", re.VERBOSE
)
NOT_BRACKETS = re.compile(f"{STRING} | {COMMENT}", re.VERBOSE)


class Word(str):
    """A value with no quotes around it."""


class Items(list[object]):
    def __init__(self, opening: str, line: int) -> None:
        self.opening = opening  # the bracket, with any name before it
        self.line = line
        self.lines: list[int] = []  # of each item
        self.breaks: list[int] = []  # the number of items before each `;`, `|` and line end
        self.keys: dict[int, str] = {}  # for the items that follow `key:`
        self.is_closed = False

    def add(self, item: object, line: int) -> None:
        self.append(item)
        self.lines.append(line)

    def name_next(self) -> None:
        if self and isinstance(self[-1], str | int):
            self.lines.pop()
            key = str(self.pop())
            self.keys[len(self)] = key


class Members(dict[str, object]):
    def __init__(self, items: Items) -> None:
        self.is_closed = items.is_closed
        self.lines: list[int] = []  # of each member
        for index, key in items.keys.items():
            if index < len(items):
                name = key if key not in self else f"{key} ({index})"  # a repeated key loses nothing
                self[name] = items[index]
                self.lines.append(items.lines[index])


def depth_change(text: str) -> int:
    bare = NOT_BRACKETS.sub("", text)
    return sum(map(bare.count, "[{(")) - sum(map(bare.count, "]})"))


def parse(text: str, line: int = 1) -> Items:
    """The values in `text`, which starts on `line`."""
    stack = [Items("", line)]
    top = stack[0]
    for token in (match[0] for match in TOKEN.finditer(text) if not match["comment"]):
        if token in "\n;|":
            line += token == "\n"
            top.breaks.append(len(top))
        elif token[0] in "\"'":
            top.add(_unquote(token), line)
        elif token in "]})":
            top.is_closed = True
            top = _close(stack)
        elif token == ":":
            top.name_next()
        elif token[-1] in "[{(":
            if len(stack) > DEEPEST:
                raise InputError(f"the list on line {stack[0].line} is nested deeper than the limit of {DEEPEST}")
            stack.append(top := Items(token, line))
        else:
            top.add(int(token) if token.isdecimal() and len(token) == 1 else Word(token), line)
    while len(stack) > 1:
        _close(stack)
    return stack[0]


def _close(stack: list[Items]) -> Items:
    if len(stack) > 1:
        items = stack.pop()
        value: object = items
        if items.keys and items.opening.endswith("{"):
            value = Members(items)
        elif items.opening.startswith("np.") and len(items) == 1 and not isinstance(items[0], list):
            value = items[0]  # np.int64(5)
        stack[-1].add(value, items.line)
    return stack[-1]


def _unquote(token: str) -> str:
    if "\\" in token:
        with suppress(ValueError):
            return str(json.loads(token))
        token = token.replace("\\n", "\n")
    return token[1:].removesuffix(token[0])
