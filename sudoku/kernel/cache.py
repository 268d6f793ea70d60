"""The compile cache: the kernel's machine code, kept in the user's cache folder.

Each of its files is a SHA-256 digest of its key and code, then the code. Whatever fails
that check is compiled again, and a cache that cannot be written is not kept.
"""

import ctypes
import hashlib
import os
import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

import sudoku
from sudoku.drafts import DRAFT_NAMES, replacing, temporary_folder
from sudoku.folders import cache_folder, make_private_folder
from sudoku.kernel.machine import host_features, host_machine, sealed, unsealed

PACKAGE = Path(__file__).parent.parent
MOST_FILES = 80  # enough for several versions, CPUs and environments side by side
NAME_LENGTH = 32  # hexadecimal digits of its key that name a file
_compiling = threading.Lock()  # in this process, where only one object can be compiled at a time


def _sources(folder: str) -> list[Path]:
    """The files that a folder's objects are compiled from. They may be there as bytecode alone."""
    patterns = ["grid.py*", "masks.py*", "kernel/*.py*", f"kernel/{folder}/*.py*"]
    if folder == "logic":
        patterns += ["techniques.py*", "terms.py*", "kernel/variant/*.py*"]
    if folder in ("logic", "variant"):
        patterns.append("variants/lowering/primitives.py*")
    if sources := sorted(path for pattern in patterns for path in PACKAGE.glob(pattern)):
        return sources
    return [path for path in PACKAGE.parents if path.is_file()]  # the archive of a zipped install


def cache_key(name: str, lanes: int) -> bytes:
    """A digest of all that the machine code depends on."""
    sources = _sources(name.partition(".")[0])
    if (numba := find_spec("numba")) and numba.origin:
        sources += Path(numba.origin).parent.glob("_version.py*")  # its version, without importing it
    machine = llvm.get_process_triple(), llvm.get_host_cpu_name(), host_features()
    facts = name, lanes, sudoku.__version__, llvmlite.__version__, machine
    return hashlib.sha256(repr(facts).encode() + b"".join(map(Path.read_bytes, sources))).digest()


def compile_in_child(name: str, lanes: int, key: bytes) -> bytes | None:
    """The child seals its code into a file that only it knows of, so nothing that it prints can pass for code."""
    import subprocess

    # Where Python is embedded or frozen, `sys.executable` is the host program, which must not be started again.
    if hasattr(sys, "frozen") or not re.match(r"python|pypy", os.path.basename(sys.executable or "").lower()):
        return None
    # Numba's own optimiser is off because `build` runs LLVM's once, on the whole.
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    env |= {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0", "OPENBLAS_NUM_THREADS": "1"}
    # The child runs in an empty folder, because Numba also takes settings from a file in the current one.
    with suppress(OSError), temporary_folder() as folder:
        script = f"import runpy, sys; sys.path[:] = {[*map(os.path.abspath, sys.path)]!r}; "
        script += "runpy.run_module('sudoku.kernel.build', run_name='__main__')"
        target, nowhere = Path(folder, "code"), subprocess.DEVNULL
        command = [sys.executable, "-P", "-c", script, name, str(lanes), key.hex(), str(target)]
        subprocess.run(command, cwd=folder, env=env, stdin=nowhere, stdout=nowhere, stderr=nowhere, check=False)
        return unsealed(key, target)
    return None


def compile_here(name: str, lanes: int) -> bytes:
    try:
        from sudoku.kernel.build import object_code

        with _compiling:
            return object_code(name, lanes)
    except Exception as error:
        cause = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip() or type(error).__name__  # Numba's has file and line
        raise sudoku.CompileError(f"could not compile the solver: {cause}") from error


def _path_for(folder: Path, key: bytes) -> Path:
    return folder / f"{key.hex()[:NAME_LENGTH]}.kernel"


def store(path: Path, stored: bytes) -> None:
    """Write a file atomically, and drop the oldest if there are too many."""
    make_private_folder(path.parent)
    with replacing(path, is_ours=True) as file:
        file.write(stored)
    with suppress(OSError):  # another process may be dropping them too
        # A process that was killed may have left a draft, which then ages like the others.
        files = [*path.parent.glob("?" * NAME_LENGTH + ".*"), *path.parent.glob(DRAFT_NAMES)]
        for old in sorted(files, key=os.path.getmtime)[:-MOST_FILES]:
            old.unlink()


def machine_code(name: str, lanes: int, before_compiling: Callable[[], None] | None = None) -> bytes:
    key, folder = cache_key(name, lanes), cache_folder()
    path = folder and _path_for(folder, key)
    if path and (code := unsealed(key, path)):
        return code
    if before_compiling:
        before_compiling()
    code = compile_in_child(name, lanes, key) or compile_here(name, lanes)
    if path:
        with suppress(OSError):
            store(path, sealed(key, code))
    return code


def store_ahead(name: str, lanes: int, folder: Path) -> None:
    """Raise OSError if the code cannot be kept. A file that is there is written anew, so that it is dropped last."""
    key = cache_key(name, lanes)
    store(_path_for(folder, key), sealed(key, machine_code(name, lanes)))


def _check_executable_memory() -> None:
    """LLVM does not report that it was refused such memory, and the first call of the code would crash."""
    try:
        llvm.check_jit_execution()
    except OSError as error:
        raise sudoku.CompileError(
            "could not load the solver, because this process may not make memory executable; "
            "allow that in systemd's MemoryDenyWriteExecute, in SELinux, or in whatever else forbids it"
        ) from error


def load(name: str, lanes: int, before_compiling: Callable[[], None] | None) -> llvm.ExecutionEngine:
    """An engine that holds the code. Its functions live as long as it does."""
    _check_executable_memory()
    if sys.platform == "win32":  # a function with a large frame calls this to make the stack grow
        llvm.add_symbol("__chkstk", ctypes.cast(ctypes.CDLL("ntdll")["__chkstk"], ctypes.c_void_p).value)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), host_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(machine_code(name, lanes, before_compiling)))
    engine.finalize_object()
    return engine
