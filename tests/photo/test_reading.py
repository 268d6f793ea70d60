"""Pictures and PDFs through the commands and `read`."""

import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

import sudoku as library
from sudoku.photo.pages import images_in
from tests import reference
from tests.command import objects, sudoku
from tests.photo.drawing import BLACK, ENTRIES, FONT, board, on_page, saved, snapshot, typed
from tests.reading.helpers import lines
from tests.samples import CASES, EMPTY, MULTIPLE, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed, samples, table
from tests.training import boards
from tests.training.glyphs import typeset


def read(image, tmp_path, name="a.png"):
    return library.to_strings(library.read(saved(image, tmp_path / name)).grids)


@pytest.mark.parametrize("seed", range(8))
def test_a_photo_at_any_angle_and_quarter_turn(seed, tmp_path):
    assert read(np.rot90(snapshot(board(PUZZLE), seed), seed), tmp_path, "a.jpg") == [PUZZLE]


@pytest.mark.parametrize("name", ["a.png", "a.webp", "a.gif", "a.bmp", "a.tiff", "a.pdf"])
def test_each_format(name, tmp_path):
    assert read(board(PUZZLE), tmp_path, name) == [PUZZLE]


@pytest.mark.parametrize("quarters", range(4))
def test_a_full_grid_is_read_the_right_way_up(quarters, tmp_path):
    assert read(np.rot90(board(SOLUTION), quarters), tmp_path) == [SOLUTION]


def test_sixteen_bits_and_transparency(tmp_path):
    grey = np.uint16(board(PUZZLE)[..., 0])
    Image.fromarray(grey * 257).save(tmp_path / "a.png")
    Image.fromarray(np.uint8(np.dstack([0 * grey, 245 - grey]))).save(tmp_path / "b.png")
    assert [row["puzzle"] for row in objects("batch", tmp_path / "a.png", tmp_path / "b.png")] == [PUZZLE] * 2


@pytest.mark.parametrize("scale", [1, 16])
def test_sixteen_bits_of_which_only_the_lower_are_used(scale, tmp_path):
    Image.fromarray(np.uint16(board(PUZZLE)[..., 0]) * scale).save(tmp_path / "a.png")
    assert library.to_strings(library.read(tmp_path / "a.png").grids) == [PUZZLE]


@pytest.mark.parametrize("style", [{}, {"is_dark": True}, {"by_hand": True}], ids=str)
def test_entries_are_an_attempt(style, tmp_path):
    path = saved(board(PUZZLE, ENTRIES, **style), tmp_path / "a.png")
    (row,) = objects("validate", path)
    assert (row["puzzle"], row["entries"], row["status"], row["wrong_cells"]) == (PUZZLE, ENTRIES, "unique", [])
    assert len(sudoku("shuffle", path).stdout) == 82
    assert objects("explain", path, "--moves", 1)[0]["grid"] == "".join(map(max, PUZZLE, ENTRIES))


def test_a_wrong_entry_is_named_and_does_not_change_the_solution(tmp_path):
    path = saved(board(PUZZLE, changed(ENTRIES, r1c2=3)), tmp_path / "a.png")
    assert objects("validate", path)[0]["wrong_cells"] == ["r1c2"]
    done = sudoku("solve", path)
    assert (done.stdout, f"read as {PUZZLE}" in done.stderr) == (SOLUTION + "\n", True)


def test_pencil_marks_are_not_digits_and_a_lit_digit_is_still_a_given(tmp_path):
    fives = "".join(digit if digit == "5" else "." for digit in PUZZLE)
    image = board(PUZZLE.replace("5", "."), fives)
    for cell in (cell for cell in range(81) if PUZZLE[cell] == "."):
        for mark in {cell % 9, cell % 5}:
            boards.stamp(
                image, typeset(FONT, str(mark + 1)), cell, 0.2, BLACK, (0.2 + mark % 3 * 0.3, 0.2 + mark // 3 * 0.3)
            )
    assert read(image, tmp_path) == [PUZZLE]


@pytest.mark.parametrize(
    ("grid", "status"), [(changed(PUZZLE, r1c1=7), None), (changed(PUZZLE, r1c1=4), "conflict"), (MULTIPLE, "multiple")]
)
def test_a_misprint_is_not_repaired(grid, status, tmp_path):
    (row,) = objects("solve", saved(board(grid), tmp_path / "a.png"))
    assert (row["puzzle"], row["status"], row["unsure"]) == (grid, status or library.solve(grid).status, [])


def test_grids_come_in_reading_order_and_solve_passes_over_a_finished_one(tmp_path):
    page = on_page((board(OTHER_SOLUTION), 800, 60, 330), (board(PUZZLE), 50, 100, 700))
    assert read(page, tmp_path) == read(np.rot90(page), tmp_path) == [PUZZLE, OTHER_SOLUTION]
    assert sudoku("solve", tmp_path / "a.png").stdout == SOLUTION + "\n"
    saved(on_page((board(OTHER_SOLUTION), 800, 60, 330)), tmp_path / "a.png")
    assert "solution to another puzzle" in sudoku("solve", tmp_path / "a.png").stderr
    saved(on_page((board(OTHER), 50, 900, 600), (board(PUZZLE), 50, 100, 700)), tmp_path / "a.png")
    assert "more than one puzzle" in sudoku("solve", tmp_path / "a.png").stderr


@pytest.mark.parametrize("per_page", [1, 6])
def test_a_booklet_is_read_back_whole(per_page, tmp_path):
    puzzles = samples("hard")[: 2 * per_page + 1]
    sudoku("print", "-o", tmp_path / "a.pdf", "--per-page", per_page, stdin=lines(puzzles))
    rows = objects("batch", tmp_path / "a.pdf")
    digits = ["".join(map(max, row["puzzle"], row["entries"] or EMPTY)) for row in rows]
    assert digits == puzzles + [reference.solutions(puzzle)[0] for puzzle in puzzles]
    assert [row["puzzle"] for row in rows[: len(puzzles)]] == puzzles


def ruled(size):
    """A grid of another size, with a digit in half of its cells."""
    image, rng, step = np.full((size * 56 + 56, size * 56 + 56, 3), 245, np.float32), np.random.default_rng(1), 56
    image[28::step, 28:-28] = image[28:-28, 28::step] = 20
    for row, column in np.argwhere(rng.random((size, size)) < 0.5):
        boards.stamp(image[row * step :, column * step :], typeset(FONT, str(rng.integers(1, 7))), 0, 0.55, BLACK)
    return image


@pytest.mark.parametrize("kind", [6, 8, 10, 12, 16, "empty", "letters", "noise", "dot"])
def test_no_grid_is_made_up(kind, tmp_path):
    rng = np.random.default_rng(2)
    others = {"empty": board(EMPTY), "letters": boards.clutter(rng, boards.Sources([FONT]))}
    others |= {
        "noise": rng.integers(0, 255, (600, 600, 3)),
        "dot": np.zeros((1, 1, 3)),
    }
    with pytest.raises(library.PuzzleError, match="no classic 9x9"):
        read(others[kind] if kind in others else ruled(kind), tmp_path)


@pytest.mark.parametrize("case", table("pictures.tsv"), ids=lambda case: case["file"])
def test_each_case_gives_its_puzzles_and_no_entries(case):
    rows = objects("validate", CASES / "pictures" / case["file"])
    expected = [(puzzle, None, "unique") for puzzle in case["puzzles"].split()]
    assert [(row["puzzle"], row["entries"], row["status"]) for row in rows] == expected


def test_a_board_with_no_thin_lines_is_found(tmp_path):
    image = np.full((boards.SIDE, boards.SIDE, 3), 245, np.float32)
    boards.rule(image, 0, 3, BLACK, BLACK)
    assert read(typed(image, PUZZLE), tmp_path) == [PUZZLE]


@pytest.mark.parametrize("is_marked", [False, True])
def test_a_tiffs_preview_is_not_a_second_puzzle(is_marked, tmp_path):
    pages = [Image.fromarray(np.uint8(board(puzzle))) for puzzle in (PUZZLE, OTHER)]
    frames = [(pages[0], 0), (pages[0].resize((280, 280)), int(is_marked)), (pages[1].resize((400, 400)), 0)]
    with TiffImagePlugin.AppendingTiffWriter(tmp_path / "a.tiff", new=True) as file:
        for frame, subfile_type in [frames[1], frames[0], frames[2]] if is_marked else frames:
            frame.save(file, "TIFF", tiffinfo={254: subfile_type})
            file.newFrame()
    assert library.to_strings(library.read(tmp_path / "a.tiff").grids) == [PUZZLE, OTHER]


def test_pdfs_are_drawn_from_several_threads(tmp_path):
    printed = sudoku("print", "-o", tmp_path / "a.pdf", "--per-page", 6, stdin=lines(samples("easy")[:6]))
    assert printed.returncode == 0
    data = (tmp_path / "a.pdf").read_bytes()
    with ThreadPoolExecutor(8) as pool:
        sums = set(pool.map(lambda _: tuple(zlib.crc32(image) for image in images_in(data)), range(24)))
    assert len(sums) == 1


def test_a_pdf_may_start_with_many_blank_lines(tmp_path):
    path = saved(board(PUZZLE), tmp_path / "a.pdf")
    path.write_bytes(b"\r\n" * 20 + path.read_bytes())
    assert library.to_strings(library.read(path).grids) == [PUZZLE]


def test_the_package_credits_every_font_that_the_network_was_trained_on():
    credits = files("sudoku.photo").joinpath("CREDITS.txt").read_text().split()
    assert set((CASES.parent / "training" / "fonts.txt").read_text().split()) <= set(credits)


def png_of_size(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
        + chunk(b"IDAT", b"")
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (png_of_size(12_000, 12_000), "128 megapixels"),
        (png_of_size(90_000, 90_000), "128 megapixels"),
        (png_of_size(12_000, 9_000), "damaged"),
        (b"\xff\xd8\xff\xe0 and no more", "damaged"),
        (b"%PDF-1.7 and no more", "damaged"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "pip install pillow-heif"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause, tmp_path):
    (tmp_path / "a").write_bytes(data)
    done = sudoku("solve", tmp_path / "a")
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1)


def test_without_the_extra_the_message_has_the_install_line(tmp_path):
    script = "import sys; sys.modules['cv2'] = None; from sudoku.cli import main; main()"
    command = [sys.executable, "-c", script, "solve", saved(board(PUZZLE), tmp_path / "a.png")]
    assert "pip install opencv-python-headless" in subprocess.run(command, capture_output=True, text=True).stderr
