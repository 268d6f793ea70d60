"""The compile cache: the kernel's machine code, kept in the user's cache folder.

An entry is a SHA-256 digest of its key and code, then the code. Whatever fails
that check is compiled again, and a cache that cannot be written is not kept.
"""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
llvm.initialize_native_asmparser()

PACKAGE = Path(__file__).parent.parent


def host_features() -> str:
    with suppress(RuntimeError):  # LLVM cannot tell on every platform
        return str(llvm.get_host_cpu_features().flatten())
    return ""


def host_machine() -> llvm.TargetMachine:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(llvm.get_host_cpu_name(), host_features(), opt=3, jit=True)


def cache_folder() -> Path | None:
    usual = {"darwin": "~/Library/Caches", "win32": "~/AppData/Local"}.get(sys.platform, "~/.cache")
    places = os.environ.get("XDG_CACHE_HOME", ""), os.path.expanduser(usual)
    return next((Path(place, "numba-sudoku") for place in places if os.path.isabs(place)), None)


def cache_key(lanes: int) -> bytes:
    """A digest of all that the machine code depends on."""
    sources = [PACKAGE / "grid.py", PACKAGE / "rules.py", *sorted(PACKAGE.glob("kernel/*.py"))]
    if (numba := find_spec("numba")) and numba.origin:
        sources.append(Path(numba.origin).with_name("_version.py"))  # its version, without importing it
    facts = lanes, llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_name(), host_features()
    return hashlib.sha256(repr(facts).encode() + b"".join(map(Path.read_bytes, sources))).digest()


def compile_kernel(lanes: int) -> bytes:
    import subprocess

    # Numba's own optimiser is off because `build` runs LLVM's once, on the whole.
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    env |= {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0", "OPENBLAS_NUM_THREADS": "1"}
    script = f"import runpy, sys; sys.path[:] = {[*map(str, sys.path)]!r}; "
    script += "runpy.run_module('sudoku.kernel.build', run_name='__main__')"
    command = [sys.executable, "-P", "-c", script, str(lanes)]
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"could not compile the solver: {cause or f'status {done.returncode}'}")
    return done.stdout


def store(path: Path, entry: bytes) -> None:
    draft = path.with_suffix(f".{os.urandom(8).hex()}")
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            draft.write_bytes(entry)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def machine_code(lanes: int, before_compiling: Callable[[], None]) -> bytes:
    key, folder = cache_key(lanes), cache_folder()
    path = folder and folder / f"{key.hex()[:32]}.kernel"
    with suppress(OSError):
        entry = path.read_bytes() if path else b""
        if entry[:32] == hashlib.sha256(key + entry[32:]).digest():
            return entry[32:]
    before_compiling()
    code = compile_kernel(lanes)
    if path:
        store(path, hashlib.sha256(key + code).digest() + code)
    return code


def load(lanes: int, before_compiling: Callable[[], None]) -> llvm.ExecutionEngine:
    """An engine that holds the kernel. Its functions live as long as it does."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), host_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(machine_code(lanes, before_compiling)))
    engine.finalize_object()
    return engine
