"""What the compiler and the cache share: the CPU that code is made for, and the seal on a file of that code."""

import hashlib
from contextlib import suppress
from pathlib import Path

import llvmlite.binding as llvm

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
llvm.initialize_native_asmparser()

DIGEST_SIZE = 32  # bytes of SHA-256


def host_features() -> str:
    with suppress(RuntimeError):  # LLVM cannot tell on every platform
        return str(llvm.get_host_cpu_features().flatten())
    return ""


def host_machine() -> llvm.TargetMachine:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(llvm.get_host_cpu_name(), host_features(), opt=3, jit=True)


def sealed(key: bytes, code: bytes) -> bytes:
    return hashlib.sha256(key + code).digest() + code


def unsealed(key: bytes, path: Path) -> bytes | None:
    """The code in a file, if that is whole and sealed for this key."""
    with suppress(OSError):
        stored = path.read_bytes()
        if stored == sealed(key, stored[DIGEST_SIZE:]):
            return stored[DIGEST_SIZE:]
    return None
