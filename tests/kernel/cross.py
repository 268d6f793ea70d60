"""Compile every object for macOS and Windows, and fail if one would not load there.

`.ci/run` runs this with the oldest llvmlite allowed, whose LLVM differs most from the newest.
"""

import os
import sys

os.environ["NUMBA_OPT"] = "0"

import llvmlite.binding as llvm

from sudoku.kernel.build import optimised_module, spare_this_process
from sudoku.kernel.load import OBJECTS

TARGETS = [
    ("arm64-apple-darwin23.0.0", "apple-m1", 8),
    ("x86_64-apple-darwin21.0.0", "nehalem", 8),
    ("x86_64-pc-windows-msvc", "haswell", 16),
]

if __name__ == "__main__":
    spare_this_process()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    for triple, cpu, lanes in TARGETS:
        machine = llvm.Target.from_triple(triple).create_target_machine(cpu, opt=3, jit=True)
        for name in OBJECTS:
            code = machine.emit_object(optimised_module(name, lanes, machine))
            if b"memset_pattern" in code or b"sudoku_" not in code:
                sys.exit(f"the {name} object for {triple} does not stand alone")
            print(f"{triple}: {name}, {len(code):,} bytes")
