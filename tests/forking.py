"""A quick way to start the command, on Linux.

Most of a start goes to Python and to other people's libraries. So a server imports those once, and forks for each
command. The fork is a process of its own, with real pipes, and it imports all of `sudoku` afresh.
"""

import os
import runpy
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from multiprocessing.reduction import recv_handle, send_handle
from pathlib import Path

LIBRARIES = ["typer", "pydantic.type_adapter", "llvmlite.binding", "numpy", "openpyxl", "reportlab.pdfgen.canvas"]
STREAMS = range(3)  # the descriptors of standard input, output and error


@cache
def _server():
    """Our end of a connection to the server, which ends when this process does."""
    ours, theirs = Pipe()
    command = [sys.executable, "-m", __name__, str(theirs.fileno())]
    with theirs:
        subprocess.Popen(command, cwd=Path(__file__).parent.parent, pass_fds=[theirs.fileno()])
    return ours


def _read(descriptor):
    with open(descriptor, encoding="utf-8") as pipe:
        return pipe.read()


def run_forked(arguments, stdin, cwd, timeout):
    """Like `subprocess.run` for `python -m sudoku`."""
    server = _server()
    (their_input, our_input), (our_output, their_output), (our_error, their_error) = (os.pipe() for _ in STREAMS)
    server.send((arguments, os.path.abspath(cwd), dict(os.environ), timeout))
    for descriptor in (their_input, their_output, their_error):
        send_handle(server, descriptor, None)
        os.close(descriptor)
    with ThreadPoolExecutor() as threads:
        output, error = threads.submit(_read, our_output), threads.submit(_read, our_error)
        try:
            with suppress(BrokenPipeError), open(our_input, "w", encoding="utf-8") as pipe:
                pipe.write(stdin)
        finally:
            code = server.recv()  # or else the next command would be given this one's exit code
    if code == -signal.SIGALRM:
        raise subprocess.TimeoutExpired(arguments, timeout, output.result(), error.result())
    return subprocess.CompletedProcess(arguments, code, output.result(), error.result())


def _become_the_command(descriptors, arguments, cwd, env, timeout):
    for stream, descriptor in zip(STREAMS, descriptors, strict=True):
        os.dup2(descriptor, stream)
        os.close(descriptor)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    signal.alarm(timeout)
    sys.argv[1:] = arguments
    runpy.run_module("sudoku", run_name="__main__", alter_sys=True)
    sys.exit()


def _serve(connection):
    for name in LIBRARIES:
        with suppress(ImportError):  # older versions of Typer do not bring Pydantic
            import_module(name)
    while True:
        try:
            request = connection.recv()
        except EOFError:
            return
        descriptors = [recv_handle(connection) for _ in STREAMS]
        child = os.fork()
        if not child:
            _become_the_command(descriptors, *request)
        for descriptor in descriptors:
            os.close(descriptor)
        connection.send(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
