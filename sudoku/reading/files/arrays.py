"""NumPy's `.npy` and `.npz`, some rows at a time and never with pickles."""

import io
import math
import sys
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from sudoku.codings import ONE_HOT, is_one_hot
from sudoku.grid import InputError
from sudoku.reading.files.archives import damage_named
from sudoku.reading.files.frames import ROWS_AT_ONCE, Frame
from sudoku.reading.source import LONGEST_DOCUMENT

SPELLING = np.frombuffer(b"123456789" * 81, np.uint8)


class Array:
    def __init__(self, name: str, stream: IO[bytes]) -> None:
        self.name, self.stream = name, stream
        read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, is_fortran, self.dtype = read_header(stream)
        if self.dtype.hasobject:
            raise InputError(
                f"the array {name!r} holds Python objects, which are unsafe to load; save it as numbers or str"
            )
        if is_fortran:  # its rows are scattered, so it is read whole
            whole = np.frombuffer(self._read(math.prod(shape) * self.dtype.itemsize), self.dtype)
            self.stream = io.BytesIO(whole.reshape(shape, order="F").tobytes())
        is_number, is_mask = self.dtype.kind in "iuf", self.dtype.kind == "b"
        is_one_grid = (is_number and shape in ((9, 9), (81,))) or (is_mask and shape == (9, 9, 9))
        is_one = is_one_grid or not shape
        self.size, *row = (1, *shape) if is_one else shape
        self.shape = [length for length in row if length != 1]  # such as a picture's one channel
        self.holds_pairs = self.shape[:1] == [2]  # of a puzzle and its answer
        self.is_too_wide = is_number and not self.holds_pairs and math.prod(self.shape) > 81
        self.row_bytes = math.prod(self.shape) * self.dtype.itemsize
        if not 0 < self.row_bytes <= LONGEST_DOCUMENT:
            raise InputError(f"the array {name!r} has the shape {shape}, which cannot hold grids")

    def take(self, rows: int) -> dict[str, Any]:
        block = np.frombuffer(self._read(rows * self.row_bytes), self.dtype).reshape(rows, *self.shape)
        if self.dtype.names:
            return {name: _column(block[name]) for name in self.dtype.names}
        has_columns_of_text = self.dtype.kind in "SU" and len(self.shape) == 1 and self.shape[0] < 81
        if has_columns_of_text or self.holds_pairs:
            return {f"{self.name}.{i + 1}": _column(block[:, i]) for i in range(self.shape[0])}
        return {self.name: _column(block)}

    def _read(self, size: int) -> bytes:
        data = self.stream.read(size)
        if len(data) < size:
            raise EOFError("it ends early")
        return data


def _column(block: Any) -> Any:
    if block.dtype == bool and block.shape[1:] == (9, 9, 9):
        if is_one_hot(block):
            raise InputError(f"the array has {ONE_HOT}")
        return [row.tobytes().decode() for row in np.where(block.reshape(-1, 729), SPELLING, np.uint8(ord(".")))]
    if block.dtype.kind == "S":
        block = np.char.decode(block, "utf-8", "surrogateescape")
    if block.dtype.kind in "mM":
        block = block.astype(str)  # as Python values, the finer ones would be bare numbers
    if block.dtype.kind != "U":
        return block
    block = np.ascontiguousarray(block, block.dtype.newbyteorder("="))
    if block.view(np.uint32).max(initial=0) > sys.maxunicode:  # NumPy would make broken strings of these
        raise ValueError("a string holds what is no character")
    return block.tolist()


def _of_one_length(arrays: list[Array], remarks: list[str], leading: str | None) -> list[Array]:
    """Those that have a row for each grid. If one is `leading`, other arrays of grids may differ from it."""
    with_grids = [array for array in arrays if array.name == leading]
    with_grids = with_grids or [array for array in arrays if array.row_bytes >= 81] or arrays
    size = with_grids[0].size
    if any(array.size != size for array in with_grids):
        sizes = ", ".join(f"{array.name!r} has {array.size:,}" for array in with_grids)
        raise InputError(f"the arrays differ in their number of rows: {sizes}; --puzzle-column chooses one")
    remarks += [f"the array {a.name!r} has another length, and was left out" for a in arrays if a.size != size]
    return [array for array in arrays if array.size == size]


def array_frames(streams: dict[str, IO[bytes]], remarks: list[str], leading: str | None = None) -> Iterator[Frame]:
    """The arrays as the columns of one table."""
    with damage_named("NumPy file"):
        arrays = _of_one_length([Array(name, stream) for name, stream in streams.items()], remarks, leading)
        size = arrays[0].size
        if all(array.is_too_wide for array in arrays):
            found = (size, *arrays[0].shape)
            raise InputError(f"expected shape (n, 81) or (n, 9, 9), found {found}; save one digit for each cell")
        step = max(1, min(ROWS_AT_ONCE, LONGEST_DOCUMENT // max(array.row_bytes for array in arrays)))
        for start in range(0, size, step):
            rows = min(step, size - start)
            yield Frame({name: column for array in arrays for name, column in array.take(rows).items()}, rows)
        if any(array.stream.read(1) for array in arrays):  # reading to the end also checks an archive's sums
            raise InputError("there is more after the array's end; save several arrays with numpy.savez")
