"""The program: its list of commands, and the way from arguments to an exit code."""

import glob
import os
import re
import shlex
import sys
from importlib import import_module
from typing import Annotated, Any

import typer

import sudoku
from sudoku.cli.console import ClosedPipe, Failure, say
from sudoku.cli.output import open_output
from sudoku.grid import PuzzleError

HELP = """Solve, check, explain and make Sudoku puzzles.

\b
Examples:
  sudoku solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  sudoku batch puzzles/hard.txt -o solutions.txt
  sudoku validate puzzles/mistakes.txt

\b
Exit codes:
  0  one solution    1  no solution, or a wrong answer
  3  several         2  bad input or usage, or an undecided variant
"""
# Each is the function `command` of a module in `commands`.
GROUPS = {
    "Solve and check": ["solve", "batch", "validate", "count"],
    "Play, learn and make": ["play", "explain", "rate", "generate", "print"],
    "Work on data sets": ["canonical", "dedupe", "shuffle", "minimize"],
}
COMMANDS = [name for names in GROUPS.values() for name in names]
# What people type for a command that has another name.
MEANT = {
    **dict.fromkeys(["hint", "hints", "next"], "explain --steps 1"),
    **dict.fromkeys(["steps", "teach", "why"], "explain"),
    **dict.fromkeys(["check", "verify"], "validate"),
    **dict.fromkeys(["new", "make", "create"], "generate"),
    **dict.fromkeys(["grade", "score", "difficulty"], "rate"),
    **dict.fromkeys(["pdf", "book"], "print"),
    "nudge": "explain --nudge",
    "minimise": "minimize",
    "help": "--help",
}
OPTION = re.compile(r"--?[A-Za-z](?![-x1-9]{8}).*", re.DOTALL)  # unlike a puzzle with `-` for a blank, or `-1.txt`


class GroupedCommands(typer.core.TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name, self.commands[name].get_short_help_str(70)) for name in names])


def leave(code: int, **_options: object) -> None:
    raise typer.Exit(code)


def show_version(asked: bool) -> None:
    if asked:
        with open_output() as output:
            output.write(f"sudoku {sudoku.__version__}\n")
        raise typer.Exit


def options(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def program(names: list[str]) -> Any:
    # Plain help and errors: Rich would be slower to start, and takes a user's `[text]` for markup.
    app = typer.Typer(
        cls=GroupedCommands,
        callback=options,
        help=HELP,
        rich_markup_mode=None,
        no_args_is_help=True,
        result_callback=leave,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        app.command(name)(import_module(f"sudoku.cli.commands.{name}").command)
    return typer.main.get_command(app)


def separated(words: list[str], parameters: list[Any]) -> list[str]:
    """A command's options, then `--`, then its inputs, so that an input may start with a dash."""
    take_values = {name: found for found in parameters if not getattr(found, "is_flag", True) for name in found.opts}
    values: dict[str, str] = {}
    options: list[str] = []
    inputs: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            inputs += rest
        elif OPTION.fullmatch(word):
            options.append(word)
            if word in take_values or (re.fullmatch("-q.", word) and f"-{word[2]}" in take_values):
                value = next(rest, None)
                if value is None:
                    return options  # for Typer to say what is missing
                options.append(value)
                found = take_values.get(word) or take_values[f"-{word[2]}"]
                if values.setdefault(found.name, value) != value and not found.multiple:
                    raise Failure(f"{word} was given twice, and takes one value")
        else:
            inputs.append(word)
    if sys.platform == "win32":  # its shells leave wildcards to the program
        inputs = [path for word in inputs for path in sorted(glob.glob(word.replace("[", "[[]"))) or [word]]
    return [*options, "--", *inputs] if inputs else options


def _is_input(word: str) -> bool:
    """Whether a word that stands where the command should is a file, or long enough to be a puzzle."""
    return os.path.isfile(word) or len(word) >= 81


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit code."""
    try:
        if arguments and arguments[0] in COMMANDS:
            name, command = arguments[0], program(arguments[:1])  # the others would only slow the start
            arguments = [name, *separated(arguments[1:], command.commands[name].params)]
        elif arguments and arguments[0] in MEANT:
            raise Failure(f"there is no command {arguments[0]!r}; use `sudoku {MEANT[arguments[0]]}`")
        elif arguments and _is_input(arguments[0]):
            raise Failure(f"a command must come first; to solve this, use `sudoku solve {shlex.quote(arguments[0])}`")
        else:
            command = program(COMMANDS)
        command(arguments, prog_name="sudoku")
    except SystemExit as end:
        return int(end.code or 0)
    except ClosedPipe:
        return 141
    except sudoku.CompileError as error:
        for line in f"sudoku: {error}".splitlines():
            say(line)
    except (Failure, PuzzleError, OSError) as failure:
        say(f"sudoku: {getattr(failure, 'strerror', None) or failure}")
    except Exception as error:  # Python's own exit code, 1, would mean "no solution"
        say(f"sudoku: internal error: {error!r}")
    return 2
