"""Links. Some hold a whole puzzle, and others only name one that is kept on a server."""

import re
from contextlib import suppress
from urllib.parse import unquote

from sudoku.grid import PuzzleError
from sudoku.variants.formats.documents import read_document
from sudoku.variants.formats.iss import read_iss
from sudoku.variants.formats.lzstring import DamagedError, decompress
from sudoku.variants.formats.pieces import TYPE_IT_IN
from sudoku.variants.formats.scf import read_scf
from sudoku.variants.formats.solo import read_solo
from sudoku.variants.formats.values import parse_json
from sudoku.variants.rule import ForeignPuzzle

ADDRESS = re.compile(r"(?:https?://)?(?P<host>[^/?#]*)/?(?P<path>[^?#]*)\??(?P<query>[^#]*)#?(?P<fragment>.*)", re.S)
FPUZZLES_PAYLOAD = re.compile(r"[/?&=#](?:fpuz(?:zles)?=?|load=)(N4[^?&#]*)")
SHORT_ID = re.compile(r"[^*]{0,16}")  # an ID this short may start with `scf` by chance, but cannot hold 81 cells
SUDOKUPAD_HOSTS = ("sudokupad", "crackingthecryptic", "cracking-the-cryptic")
# Each try at a repair unpacks the payload again, so they are limited to what a real puzzle needs.
MOST_SLASHES = 200
LONGEST_REPAIRED = 10_000

ON_A_SERVER = (
    "this short link holds only an ID, and the puzzle is on a server: "
    "open it in a browser and give its long f-puzzles link (with ?load= or /fpuzzles), or " + TYPE_IT_IN
)


def read_link(link: str) -> ForeignPuzzle:
    address = ADDRESS.match(link)
    assert address  # every part of the pattern is optional
    host, path, query, fragment = address.groups()
    # The standard parser of queries would turn each `+` of a payload into a space.
    parameters = {name: unquote(value) for name, _, value in (part.partition("=") for part in query.split("&"))}
    if "f-puzzles" in host and "load" in parameters:
        return read_payload(parameters["load"])
    if "sudokumaker" in host:
        if not parameters.get("puzzle"):
            raise PuzzleError("this Sudoku Maker link holds no puzzle: copy it again, with the part from ?puzzle= on")
        return read_payload(parameters["puzzle"])
    if payload := FPUZZLES_PAYLOAD.search(link):
        return read_payload(unquote(payload[1]))
    if any(name in host for name in SUDOKUPAD_HOSTS):
        return read_sudokupad(parameters.get("puzzleid") or unquote(path).removeprefix("sudoku/"))
    if "sigh.github" in host:
        if not parameters.get("q"):
            raise PuzzleError("this ISS link holds no puzzle: copy it again, with the part from ?q= on")
        return read_iss(parameters["q"].replace("+", " "))
    if "chiark" in host:
        return read_solo(unquote(fragment))
    if "sudokuwiki" in host:
        raise PuzzleError(f"SudokuWiki's links to a variant are not supported: {TYPE_IT_IN}")
    raise PuzzleError(ON_A_SERVER)


def read_packed(text: str) -> ForeignPuzzle:
    """A payload or a SudokuPad ID that was copied without its address."""
    text = unquote(text)
    return read_payload(text) if text.startswith("N4") else read_sudokupad(text)


def read_sudokupad(puzzle_id: str) -> ForeignPuzzle:
    for prefix in ("fpuzzles", "fpuz"):
        if puzzle_id.startswith(prefix):
            return read_payload(puzzle_id.removeprefix(prefix))
    if puzzle_id.startswith("scf") and not SHORT_ID.fullmatch(puzzle_id):
        return read_scf(puzzle_id.removeprefix("scf"))
    # A short ID may start with the same letters by chance.
    if re.match(r"(?:scl|ctc).{20}", puzzle_id):
        raise PuzzleError(
            f"SudokuPad's {puzzle_id[:3]} links hold drawings and prose, not rules: "
            f"give the puzzle's f-puzzles link, or {TYPE_IT_IN}"
        )
    raise PuzzleError(ON_A_SERVER)


def read_payload(payload: str) -> ForeignPuzzle:
    # Mail and forums wrap a long link, and turn its `+` into spaces. Sudoku Maker writes `-` for `/`.
    payload = "".join(line.strip() for line in payload.splitlines()) if "\n" in payload else payload
    payload = payload.replace(" ", "+").replace("-", "/")
    try:
        document = unpack(payload)
    except DamagedError:
        document = unpack_with_slash_restored(payload)
    puzzle = read_document(document)
    if not puzzle:
        raise PuzzleError("this is not an f-puzzles puzzle, with a size and a grid, nor one of Sudoku Maker")
    return puzzle


def unpack(payload: str) -> object:
    text = decompress(payload)
    try:
        return parse_json(text)
    except PuzzleError:
        raise DamagedError from None


def unpack_with_slash_restored(payload: str) -> object:
    """Servers collapse `//` in a path to `/`. The repair is trusted if just one doubled slash gives whole JSON."""
    slashes = [slash.start() for slash in re.finditer("/", payload)]
    if "//" in payload or len(slashes) > MOST_SLASHES or len(payload) > LONGEST_REPAIRED:
        raise DamagedError
    documents = []
    for place in slashes:
        with suppress(PuzzleError):
            documents.append(unpack(payload[:place] + "/" + payload[place:]))
    if len(documents) != 1:
        raise DamagedError
    return documents[0]
