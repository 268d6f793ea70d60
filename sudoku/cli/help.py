"""A command's help: what it does, its options with the common ones first, and last its examples."""

import inspect
import re
from typing import Any

import typer

from sudoku.words import listed, wrapped

# These come after a command's other options, in this order.
LESS_COMMON = (
    "--first",
    "--quiet",
    "--rules",
    "--max-guesses",
    "--keep",
    "--input-format",
    "--puzzle-column",
    "--answer-column",
    "--answer-pattern",
    "--jobs",
    "--help",
)
MARGIN = 24  # columns before what is said of an option
CHOICES = re.compile(r"\w+(?:\|\w+)+")  # as every version of Typer shows them


class Command(typer.core.TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        width = formatter.width + 2  # Click leaves two columns unused
        paragraphs = inspect.cleandoc(self.help or "").split("\n\n")
        examples = [text.removeprefix("\b\n") for text in paragraphs if text.startswith("\b")]
        about = " ".join(" ".join(text.split()) for text in paragraphs if not text.startswith("\b"))
        rows = [_row(*_described(parameter, ctx), width) for parameter in sorted(self.get_params(ctx), key=_rank)]
        formatter.write("\n\n".join([self.get_usage(ctx), wrapped(about, width, ""), "\n".join(rows), *examples]))


def _rank(parameter: Any) -> int:
    if parameter.param_type_name == "argument":
        return -2
    return max((LESS_COMMON.index(name) for name in parameter.opts if name in LESS_COMMON), default=-1)


def _described(parameter: Any, ctx: Any) -> tuple[str, str]:
    """How a parameter is typed, and what it means."""
    if parameter.param_type_name == "argument":
        return parameter.metavar, parameter.help or ""  # which an old Typer loses under a new Click
    names, text = ", ".join(sorted(parameter.opts, key=len)), parameter.help
    if parameter.is_flag:
        return names, text
    value = parameter.metavar or "VALUE"
    if not parameter.metavar and (choices := CHOICES.search(parameter.get_help_record(ctx)[0])):
        value = "N" if choices[0][0].isdigit() else "NAME"
        text = f"{listed(choices[0].split('|'), 'or')}. {text}"
    if parameter.required:
        text += " Required."
    elif parameter.default is not None:
        text += f" Default: {parameter.default}."
    return f"{names} {value}", text


def _row(name: str, text: str, width: int) -> str:
    start, indent = f"  {name}  ".ljust(MARGIN), " " * MARGIN
    if len(start) > MARGIN:
        return f"{start.rstrip()}\n{wrapped(indent + text, width, indent)}"
    return wrapped(start + text, width, indent)
