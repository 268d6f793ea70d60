"""Compile every object for macOS and Windows, and fail if one would not load there.

`.ci/run` runs this with the oldest llvmlite allowed, whose LLVM differs most from the newest.
"""

import os
import struct
import sys

os.environ["NUMBA_OPT"] = "0"

import llvmlite.binding as llvm

from sudoku.kernel.build import optimised_module, spare_this_process
from sudoku.kernel.load import OBJECTS

TARGETS = [
    ("arm64-apple-darwin23.0.0", "apple-m1", 8),
    ("x86_64-apple-darwin21.0.0", "nehalem", 8),
    ("x86_64-pc-windows-msvc-elf", "skylake-avx512", 32),  # on Windows, llvmlite makes ELF for code that it will load
]
# What an object may call: the C library's functions that every process has, and the one that `cache.load` supplies.
PROVIDED = {"memcpy", "memmove", "memset", "_memcpy", "_memmove", "_memset", "_bzero", "___bzero", "__chkstk"}
ELF_SYMBOL, MACH_O_SYMBOL = "<I2xH16x", "<IxB10x"  # where its name starts, and its section, which is 0 if it has none
ELF_SECTION_SIZE, MACH_O_HEADER_SIZE = 64, 32
SYMBOL_TABLE = 2  # the kind of an ELF section, and of a Mach-O command


def elf_tables(code):
    start, count = struct.unpack_from("<40xQ12xH", code)
    sections = [struct.unpack_from("<4xI16xQQI", code, start + ELF_SECTION_SIZE * number) for number in range(count)]
    contents = [code[place : place + size] for _, place, size, _ in sections]
    return next((contents[n], contents[link]) for n, (kind, *_, link) in enumerate(sections) if kind == SYMBOL_TABLE)


def mach_o_tables(code):
    place = MACH_O_HEADER_SIZE
    while (command := struct.unpack_from("<6I", code, place))[0] != SYMBOL_TABLE:
        place += command[1]
    symbols, count, names, size = command[2:]
    return code[symbols : symbols + count * struct.calcsize(MACH_O_SYMBOL)], code[names : names + size]


def undefined_symbols(code):
    layout, tables = (ELF_SYMBOL, elf_tables) if code.startswith(b"\x7fELF") else (MACH_O_SYMBOL, mach_o_tables)
    symbols, names = tables(code)
    starts = [start for start, section in struct.iter_unpack(layout, symbols) if start and not section]
    return {names[start:].partition(b"\0")[0].decode() for start in starts}


if __name__ == "__main__":
    spare_this_process()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    for triple, cpu, lanes in TARGETS:
        machine = llvm.Target.from_triple(triple).create_target_machine(cpu, opt=3, jit=True)
        for name in OBJECTS:
            code = machine.emit_object(optimised_module(name, lanes, machine))
            needed = undefined_symbols(code)
            print(f"{triple}: {name}, {len(code):,} bytes, needs {sorted(needed)}", flush=True)
            if needed - PROVIDED or b"sudoku_" not in code:
                sys.exit(f"the {name} object for {triple} does not stand alone")
