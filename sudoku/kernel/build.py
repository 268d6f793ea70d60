"""Compile the kernel with Numba and write the machine code to standard output.

`cache` runs this as a process of its own, so that the compiler's memory,
settings and import time never touch the caller.
"""

import sys

import llvmlite.binding as llvm
import numpy as np
from numba import cfunc, types

from sudoku.kernel.cache import host_machine
from sudoku.kernel.job import Job
from sudoku.kernel.lanes import LanesType
from sudoku.kernel.native import Pointer, record, scratch
from sudoku.kernel.scan import scan_lines
from sudoku.kernel.search import backtracking_search

JOB = np.dtype(Job)
BYTES, INTS = types.CPointer(types.uint8), types.CPointer(types.int64)


def optimised_module(lanes: int, machine: llvm.TargetMachine) -> llvm.ModuleRef:
    """LLVM code with the two functions `search` and `scan`, and nothing undefined."""

    # `like` is never read: its type tells the kernel how wide its vectors are.
    def search(job: Pointer, cursor: Pointer, stacks: Pointer, like: Pointer) -> None:
        backtracking_search(record(job, JOB), cursor, scratch(like, 81), stacks)

    def scan(text: Pointer, span: Pointer, pattern: Pointer, puzzles: Pointer, answers: Pointer) -> int:
        return scan_lines(text, span, pattern, puzzles, answers)

    module = llvm.parse_assembly("")
    for function, signature in (
        (search, types.void(INTS, INTS, types.CPointer(types.uint16), types.CPointer(LanesType(lanes)))),
        (scan, types.int64(BYTES, INTS, BYTES, BYTES, BYTES)),
    ):
        entry = cfunc(signature, error_model="numpy")(function)
        part = llvm.parse_assembly(entry.inspect_llvm())
        for symbol in (*part.functions, *part.global_variables):
            if symbol.name == entry.native_name:
                symbol.name = f"sudoku_{function.__name__}"
            elif not symbol.is_declaration:
                symbol.linkage = "internal"
        module.link_in(part)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)

    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    needed = [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]
    if needed:
        raise RuntimeError(f"the kernel must stand alone, but calls {', '.join(needed)}")
    return module


if __name__ == "__main__":
    target = host_machine()
    llvm.set_option("sudoku", "-unroll-threshold=2000")  # every loop of a fixed length is meant to unroll
    sys.stdout.buffer.write(target.emit_object(optimised_module(int(sys.argv[1]), target)))
