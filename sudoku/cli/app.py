"""The program: its list of commands, and the way from arguments to an exit code."""

import os
import shlex
from importlib import import_module
from typing import Annotated, Any

import typer

import sudoku
from sudoku.cli.arguments import OPTION, separated
from sudoku.cli.console import ClosedPipe, Failure, say
from sudoku.cli.help import Command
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
HELP_OPTIONS = ["-h", "--help"]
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
UsageError: Any = typer.BadParameter.__base__  # Click's, or in later versions Typer's own, which has no public name


class GroupedCommands(typer.core.TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name, self.commands[name].get_short_help_str(70)) for name in names])


def show_version(asked: bool) -> None:
    if asked:
        with open_output() as output:
            output.write(f"sudoku {sudoku.__version__}\n")
        raise typer.Exit


def compile_all(asked: bool) -> None:
    if asked:
        from sudoku.cli.compiling import compile_ahead

        compile_ahead()
        raise typer.Exit


def options(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
    compile: Annotated[
        bool, typer.Option("--compile", callback=compile_all, is_eager=True, help="Compile every part now, and exit.")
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
        context_settings={"help_option_names": HELP_OPTIONS},
    )
    for name in names:
        app.command(name, cls=Command)(import_module(f"sudoku.cli.commands.{name}").command)
    return typer.main.get_command(app)


def _is_input(word: str) -> bool:
    """Whether a word that stands where the command should is a file, or long enough to be a puzzle."""
    return os.path.isfile(word) or len(word) >= 81


def _check_command_is_first(arguments: list[str], own_options: list[Any]) -> None:
    """Refuse a command's option that stands before it, as in `sudoku -f json solve`."""
    name = next((word for word in arguments if word in COMMANDS), None)
    own = {*HELP_OPTIONS, *(spelling for option in own_options for spelling in option.opts)}
    if name and OPTION.fullmatch(arguments[0]) and arguments[0] not in own:
        at = arguments.index(name)
        mended = shlex.join([name, *arguments[:at], *arguments[at + 1 :]])
        raise Failure(f"options go after the command; use `sudoku {mended}`")


def _tell_usage(error: Any) -> None:
    """As Click would, but in messages that are wrapped and kept short."""
    if error.ctx:
        say(error.ctx.get_usage())
        say(f"Try '{error.ctx.command_path} -h' for help.")
        say("")
    say(f"Error: {error.format_message()}")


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
            _check_command_is_first(arguments, command.params)
        return int(command(arguments, prog_name="sudoku", standalone_mode=False))
    except UsageError as error:
        if arguments:
            _tell_usage(error)
        else:
            error.show()  # the help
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
