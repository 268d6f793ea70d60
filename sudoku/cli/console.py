"""The terminal: what it can show, and the messages on standard error."""

import ctypes
import os
import sys
from contextlib import suppress

from sudoku import engine
from sudoku.engine import Work
from sudoku.words import abridged, printable, terminal_width, wrapped

STDIN, STDOUT, STDERR = range(3)
VIRTUAL_TERMINAL = 4  # the mode in which a Windows console acts on escapes
LONGEST_MESSAGE = 1000  # characters
_announced: list[bool] = []


class Failure(Exception):
    """Something that ends a command with one line and exit code 2."""


class ClosedPipe(Exception):
    """Whoever read the output has gone."""


def takes_colour(descriptor: int) -> bool:
    if not os.isatty(descriptor) or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import msvcrt

        system, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        is_console = system.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(is_console and system.SetConsoleMode(handle, mode.value | VIRTUAL_TERMINAL))
    return True


def write(text: str) -> None:
    with suppress(OSError, AttributeError):  # with standard error closed or full, there is nobody to tell
        sys.stderr.write(text)
        sys.stderr.flush()


class StatusLine:
    """A line of progress on a terminal, erased before anything else is written there. It needs no escapes."""

    width = 0

    def show(self, text: str) -> None:
        if os.isatty(STDERR):
            write("\r" + text.ljust(self.width))
            self.width = max(self.width, len(text))

    def erase(self) -> None:
        if self.width:
            write("\r" + " " * self.width + "\r")
            self.width = 0


status_line = StatusLine()


def say(message: str) -> None:
    status_line.erase()
    write(fitted(abridged(printable(message), LONGEST_MESSAGE), STDERR) + "\n")


def fitted(line: str, descriptor: int, indent: str = "  ") -> str:
    """A line as a terminal has room for it. An argument with spaces in it, such as a path, is not broken."""
    whole = (argument for argument in sys.argv if " " in argument.strip() and argument in line)
    return wrapped(line, terminal_width(descriptor), indent, whole)


def prepare(*work: Work) -> None:
    """Load the code for this work now. From here on, a terminal is told why a first time takes a while."""
    engine.prepare(*work, before_compiling=_announce)


def _announce() -> None:
    from sudoku.folders import CacheNotWritable, writable_cache_folder

    if _announced:
        return
    _announced.append(True)
    try:
        writable_cache_folder()
    except CacheNotWritable as error:
        say(f"sudoku: every start takes some seconds to compile, because {error}")
    else:
        if os.isatty(STDERR):
            say("Compiling for this CPU. It takes some seconds, and only the first time that each part is needed.")
