import json

import numpy as np
import pytest

from sudoku.batch import Fault
from tests.reading.helpers import banded, lines, nested, puzzles, records, rows, shown, triads
from tests.samples import CASES, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed, table

A, B = PUZZLE, OTHER
ZEROS = A.replace(".", "0")
BLANK_ROW = "." * 9 + B[9:]


@pytest.mark.parametrize("case", table("layouts.tsv"), ids=lambda case: case["file"])
@pytest.mark.parametrize("chunk", [1 << 20, 7])
def test_each_sample_file(case, chunk):
    assert puzzles((CASES / "layouts" / case["file"]).read_bytes(), chunk=chunk) == case["expected"].split()


ONE_PUZZLE = {
    "digits with a point": ZEROS + ".0",
    "middle dots": A.replace(".", "·"),
    "mixed blanks": A.replace(".", "0", 5),
    "autocorrected dots": A.replace("...", "…"),
    "bold": f"**{A}**",
    "bullet": f"- `{A}`",
    "bbcode": f"[code]{A}[/code]",
    "html": f"<td>{A}</td>",
    "curly quotes": f"“{A}”",
    "numbered": f"12. {A}",
    "hash id": f"#12 {A}",
    "id after a hash": f"Puzzle #3: {A}",
    "bracketed id": f"[1] {A}",
    "forum rating": f"{A} ED=11.9/11.9/3.4",
    "long hash": f"{'9f86d081884c7d659a2feaa0c55ad015' * 2} {A}",
    "link query": f"https://example.org/?{ZEROS}",
    "link to a picture": f"https://example.org/{ZEROS}.png",
    "assignment": f'grid = "{A}"',
    "commented out neighbour": f"# {B}\n{A} # not {B}",
    "commas": ",".join(ZEROS),
    "commas with empty cells": ",".join(c.strip(".") for c in A),
    "id and spaced cells": "id7 " + " ".join(A) + " 7.2",
    "triads": " ".join(A[i : i + 3] for i in range(0, 81, 3)),
    "rows joined by dashes": "-".join(rows(ZEROS)),
    "rows joined by written newlines": "\\n".join(rows(A)),
    "ruler above": lines("-" * 80, A, "=" * 81, "*" * 30),
    "count above": lines("1", A),
    "old Mac line ends": "\r".join(rows(A)),
    "colour codes": lines(rows(A)).replace("1", "\x1b[1m1\x1b[0m"),
    "no-break spaces": lines(rows(A, "\xa0")),
    "indented rows with comments": lines([f"    {row}  # row" for row in rows(A)]),
    "double spaced": "\n\n".join(rows(A)),
    "stray empty line": lines(rows(A)[:5], "", rows(A)[5:]),
    "date above": lines("2025-03-08", rows(A)),
    "year above": lines("2024", rows(A)),
    "ruled number above": lines("--- 1 ---", rows(A)),
    "dash rules": lines(banded(rows(A), "---------")),
    "dash rules with bars": lines(banded([triads(row, "|") for row in rows(A)], "---|---|---")),
    "exclamation bars": lines(banded([triads(row, "!") for row in rows(A)], "---!---!---")),
    "dotted frame": lines(".-------------------.-----------------------.---------.", rows(A, " "), "'------'-----'"),
    "boxed with spaces": lines(
        ["| " + " | ".join(" ".join(t) for t in triads(r, ",").split(",")) + " |" for r in rows(A, "", " ")]
    ),
    "markdown table": lines("|a|b|c|d|e|f|g|h|i|", "|-" * 9 + "|", [f"| {r} |" for r in rows(A, " | ", " ")]),
    "every cell boxed": lines([f"║ {row} ║\n╟───┼───╢" for row in rows(A, " │ ", " ")]),
    "lettered rows": lines("  1 2 3 4 5 6 7 8 9", [f"{n} {r}" for n, r in zip("ABCDEFGHI", rows(A, " "), strict=True)]),
    "labelled rows": lines([f"Row {n}: {row}" for n, row in enumerate(rows(A), 1)]),
    "pandas": lines(",0,1,2,3,4,5,6,7,8", [f"{n},{row}" for n, row in enumerate(rows(A, ",", "0"))]),
    "pandas with no index": lines("0,1,2,3,4,5,6,7,8", rows(A, ",", "")),
    "pandas floats": lines([",".join(c and c + ".0" for c in row.split(",")) for row in rows(A, ",", "")]),
    "R": lines([",".join(c or "NA" for c in row.split(",")) for row in rows(A, ",", "")]),
    "sheet with a title and a header": lines(
        "Set 1" + "," * 9, "," * 9, ",1,2,3,4,5,6,7,8,9", [f"{n},{r}" for n, r in enumerate(rows(A, ",", ""), 1)]
    ),
    "columns for cells in reverse": lines("," * 80, ",".join(f"c{80 - i}" for i in range(81)), ",".join(ZEROS[::-1])),
    "lettered columns": lines("A;B;C;D;E;F;G;H;I", rows(A, ";", "")),
    "quoted cells": lines(['"' + row + '"' for row in rows(A, '","', "")]),
    "trailing commas": lines([row + "," for row in rows(A, ",", "")]),
    "sheet with a title and margins": lines(
        "Puzzle,,,,,,,,,", ",,,,,,,,,", ["," + r for r in rows(A, ",", "")], ",,,,,,,,,"
    ),
    "numpy print": str(np.array(nested(A))),
    "numpy savetxt": lines([" ".join(f"{int(c):.18e}" for c in row) for row in rows(ZEROS)]),
    "numpy repr": repr(np.array(nested(A), np.uint8)),
    "numpy floats": str(np.array(nested(A), float)),
    "python None": f"board = {nested(A, None)}",
    "python tuples": str(tuple(map(tuple, nested(A)))),
    "python rows": "grid = [  # it's easy\n" + "".join(f"    '{row}',\n" for row in rows(A)) + "]",
    "a list for each row": lines(map(str, nested(A))),
    "java": "int[][] board = " + str(nested(A)).replace("[", "{").replace("]", "}") + ";",
    "matlab": "A = [" + ";\n".join(rows(ZEROS, " ")) + "];",
    "rows inside one field": lines("id,puzzle", '1,"' + "\n".join(rows(A)) + '"'),
    "leetcode": "Input: board = " + json.dumps([list(row) for row in rows(A)]),
    "flat json": json.dumps([c.strip(".") for c in A]),
    "flat json down the page": json.dumps([int(c) for c in ZEROS], indent=1),
    "json with other lists": json.dumps({"tags": ["a", "b"], "size": [9, 9], "data": {"grid": nested(A)}}),
    "json string of rows": json.dumps({"puzzle": "\n".join(rows(A))}),
    "column for each cell, with an id": lines(
        "id," + ",".join(f"r{i // 9 + 1}c{i % 9 + 1}" for i in range(81)), "1," + ",".join(ZEROS)
    ),
    "numbered column for each cell": lines("," + ",".join(map(str, range(81))), "0," + ",".join(ZEROS)),
    "puzzle column that holds an id": lines("puzzle,grid", f"7,{A}"),
    "title that names a column": lines("Sudoku, easy", A, "Monday, 3 March"),
    "empty rows after a table": lines("id,puzzle", "", f"1,{A}", ",", ",", ""),
    "id and 81 fields": "ab12," + ",".join(ZEROS),
    "trailing comma after 81 fields": ",".join(ZEROS) + ",",
    "java class": "class A {\n  int[][] g = "
    + str(nested(A)).replace("[", "{").replace("]", "}")
    + ";\n  void f() {}\n}",
    "triple quotes": lines('grid = parse("""', rows(A), '""")'),
    **{f"size {size}": lines(size, rows(A, " ", "-")) for size in ("9", "9 9", "3 3", "9x9", "9,9", "9 9 3 3", "N=9")},
    "first row after a command": 'echo "' + "\n".join(rows(ZEROS)) + '" | solve',
    "first row after a label": "Puzzle 7: " + lines(rows(A, " ")),
    "first row after an assignment": 'grid = """' + "\n".join(rows(A)) + '"""',
    "words on both sides": "Try this one: " + "\n".join(rows(ZEROS, ", ", "0")) + ". Good luck!",
    "an id as wide as a row": lines("Seed 480913507", rows(ZEROS)),
    "bold labels after bullets": lines([f"- **Row {n}:** {row}" for n, row in enumerate(rows(A, ", ", "0"), 1)]),
    "unclosed bracket in a title": lines("Monday (2 stars", rows(A)),
}


@pytest.mark.parametrize("text", ONE_PUZZLE.values(), ids=ONE_PUZZLE)
def test_one_puzzle(text):
    assert puzzles(text) == [A]


SEVERAL = {
    "two on a line": (f"{A} {B}", [A, B]),
    "joined files with marks": (f"\ufeff{A}\n\ufeff{B}\n", [A, B]),
    "numbered grids": (lines("1", rows(A), "", "2.", rows(B)), [A, B]),
    "statistics": (lines(rows(A), "Number of Givens: 25", "Solved in 0.12 ms", rows(B)), [A, B]),
    "grid then line": (lines(rows(A), B, rows(A)), [A, B, A]),
    "rule between grids": (lines(rows(A), "=========", rows(B)), [A, B]),
    "spaced bands twice": (lines(banded(rows(A), ""), "", banded(rows(B), "")), [A, B]),
    "blank row of dashes": (lines(rows(BLANK_ROW, "", "-"), rows(A, "", "-")), [BLANK_ROW, A]),
    "blank last row of stars": (lines(rows(BLANK_ROW[::-1], " ", "*"), "", rows(A)), [BLANK_ROW[::-1], A]),
    "blank row of tabs": (lines(rows(BLANK_ROW, "\t", "")), [BLANK_ROW]),
    "empty grid": (lines("." * 81, "0" * 81, rows("." * 81)), ["." * 81] * 3),
    "spaced dashes over eight rows": (lines("- " * 8 + "-", rows(BLANK_ROW, " ", "0")[1:]), ["malformed"]),
    "padded to 81 characters": (lines("id, puzzle", f"1, {A}", f"2, {SOLUTION[1:]}"), [A, "malformed"]),
    "empty row inside a table": (lines("id,puzzle", ",", f"1,{A}", "2,"), [A, "malformed"]),
    "missing words": (lines("NA", A, "nan", "#N/A", '""', "#VALUE!"), ["malformed", A, *["malformed"] * 4]),
    "unquoted comma before the grids": (
        lines("note,solution,puzzle", f"a,{SOLUTION},{A}", f"a,b,{SOLUTION},{A}"),
        [A, "malformed"],
    ),
    "numbered header above eight rows": (lines("0,1,2,3,4,5,6,7,8", rows(A, ",", "")[:8]), ["malformed"]),
    "sheet with an empty row between": (lines(rows(BLANK_ROW, ",", ""), "," * 8, rows(A, ",", "")), [BLANK_ROW, A]),
    "array of strings": (json.dumps({"puzzles": [A, B]}, indent=2), [A, B]),
    "named grids": (json.dumps({"easy": A, "hard": nested(B)}), [A, B]),
    "keys with like names": (json.dumps({"easy_puzzle": A, "hard_puzzle": B}), [A, B]),
    "another collection": (json.dumps({"puzzles": [A], "bonus": [B, A]}), [A, B, A]),
    "string cut very short": (json.dumps([A, A[:12]]), [A, "malformed"]),
    "flat list cut short": (json.dumps([[int(c) for c in ZEROS], [int(c) for c in ZEROS[:30]]]), [A, "malformed"]),
    "joined sdk files": (lines("[Puzzle]", rows(A), "[State]", rows(SOLUTION), rows(B)), [A, B]),
    "line breaks in a note": (lines("id,puzzle,note", f'1,{A},"two', "more", 'lines, or, so"', f"2,{B},x"), [A, B]),
    "stray quotes": (lines("id,puzzle", f'1,"{A}', f"2,{B}", f'3,"{A[:50]}'), [A, B, "malformed"]),
    "a second table": (lines("puzzle,solution", f"{A},{SOLUTION}", "solution,puzzle", f"{OTHER_SOLUTION},{B}"), [A, B]),
    "short grid then long": (lines(rows(A)[:8], "", rows(B), rows(B)[0]), ["malformed", "malformed"]),
    "row missing under some digits": (lines("Use 1 2 3 4 5 6 7 8 9", rows(A, " ")[1:]), ["malformed"]),
    "columns are no rows": (lines([f"Column {n + 1}: {' '.join(A[n::9])}" for n in range(9)]), ["malformed"]),
    "a size above each": (lines("9 9", rows(A, " "), "9 9", rows(B, " ")), [A, B]),
    "a solution with two slips": (changed(SOLUTION, r1c1="l", r2c7="l"), ["malformed"]),
    "row missing, back to back": (lines(rows(A)[:8], rows(B)), ["malformed", "malformed"]),
    "row missing from a band": (lines(banded(rows(A), "")[1:], "", banded(rows(B), "")), ["malformed", B]),
    "band missing": (lines(banded(rows(A), "---+---")[4:], "", banded(rows(B), "---+---")), ["malformed", B]),
    "typo in a row": (lines(rows(changed(A, r3c3="o")), rows(B)), ["malformed", B]),
    "row cut short": (lines(rows(A)[:4], "..", rows(A)[5:], rows(B)), ["malformed", B]),
    "line cut short": (lines(A[:30], A[30:], B), ["malformed", "malformed", B]),
    "line cut very short": (lines(A, A[:6], B), [A, "malformed", B]),
    "line cut short after an id": (lines(f"ab12 {A[:25]}", B), ["malformed", B]),
    "json line cut short": (lines(json.dumps({"puzzle": A})[:50], json.dumps({"puzzle": B})), ["malformed", B]),
    "json line cut at a comma": (lines('{"id": 1,', json.dumps({"id": 2, "puzzle": B})), ["malformed", B]),
    "json document cut short": (json.dumps([nested(A), nested(B)])[:-60], [A, "malformed"]),
    "bad grid in a json list": (json.dumps([nested(A)[:8], nested(B), A[:30]]), ["malformed", B, "malformed"]),
    "empty puzzle beside a solution": (lines("puzzle,solution", f",{SOLUTION}", f"{B},"), ["malformed", B]),
    "null puzzle beside a solution": (json.dumps({"puzzle": None, "solution": SOLUTION}), ["malformed"]),
    "row with only its solution": (lines("id,solution,puzzle", f"1,{SOLUTION},{A}", f"2,{SOLUTION}"), [A, "malformed"]),
    "words": ("hello\nSudoku for 2025, page 12\n", []),
}


@pytest.mark.parametrize(("text", "expected"), SEVERAL.values(), ids=SEVERAL)
def test_no_record_is_lost_or_borrows(text, expected):
    assert puzzles(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (A[:80] + " 7", "found 80"),
        (A[:78] + " 7.2", "found 78"),
        (f"{ZEROS[1:]},{SOLUTION}", "found 80"),
        (changed(A, r5c5=","), "',' at r5c5"),
        (changed(A, r1c2="٣"), "at r1c2"),
        (A.replace(".", "?", 1), "'?' at r1c2"),
        (A.replace(".", " ", 1), "' ' at r1c2"),
        ("https://www.sudokuwiki.org/sudoku.htm?bd=S9B" + "0a1b2c" * 27, "S9B"),
        ('<game data="version: 2&#10;' + "0|0|1|5|0|0|" * 40 + '"/>', "OpenSudoku"),
        (A.replace("4", "+4"), "if each + marks an entry"),
        (json.dumps([[i // 9 + 1, i % 9 + 1, int(c)] for i, c in enumerate(A) if c != "."]), "triples"),
        (f"m <- matrix(c({','.join(ZEROS)}), nrow=9)", "byrow"),
        (
            "A = [" + ";".join([rows(ZEROS, " ")[0] + " 0", rows(ZEROS, " ")[1][2:], *rows(ZEROS, " ")[2:]]) + "]",
            "row 1 has 10",
        ),
        (" ".join(A[:80]), "found 80"),
        (" ".join(A.replace(".", "o", 30)), "'o' at r1c2"),
        (lines(" ".join(str(int(c) - 1) for c in row) for row in rows(ZEROS)), "add 1"),
        (lines(" ".join(str(int(c) + 1) for c in row) for row in rows(ZEROS)), "subtract 1"),
        (" ".join(rows(A))[:-1], "found 80"),
        (OTHER.replace(".", "0").lstrip("0"), "leading zeros"),
        ("puzzle;clues\n4,3E+78;26", "spreadsheet"),
        (lines(rows(A, ",", "")).replace("1", "#DIV/0!", 1), "'#DIV/0!'"),
        ("1.3..4.2.1.33.2.", "4x4"),
        ("1.3.\n.4.2\n.1.3\n3.2.", "4x4"),
        ("[[1,0,3,0],[0,4,0,2],[0,1,0,3],[3,0,2,0]]", "4x4"),
        ("1.A..F.3.G..2..C" * 16, "16x16"),
        ("1 . 16 . . 12 . 3 . . 10 . 2 . . 9\n" * 16, "16x16"),
        ("21.4.6..9" * 81, "pencil marks"),
        (lines(rows(A, " ", "0")).replace("1", "12", 1), "'12'"),
        (json.dumps([[10, *row[1:]] for row in nested(A)]), "'10'"),
        (json.dumps([row[:8] for row in nested(A)]), "row 1 has 8 cells"),
        (json.dumps([int(c) for c in ZEROS[:80]]), "found 80"),
        (lines([f",{row[:-1].rpartition(',')[0]},," for row in rows(A, ",", "0")]), "unclear"),
    ],
)
def test_a_fault_names_its_cause(text, cause):
    (record,) = records(text)
    assert isinstance(record.puzzle, Fault)
    assert cause in record.puzzle


@pytest.mark.parametrize("sign", "$#@%&+=~!:/^<obN□○")
def test_any_one_sign_may_be_the_blank(sign):
    for grid in (A, BLANK_ROW):
        word = grid.replace(".", sign)
        texts = [
            word,
            f"17 {word} 1.5",
            " ".join(word),
            f"id,puzzle\n1,{word}",
            json.dumps({"board": nested(grid, sign)}),
        ]
        for text in [*texts, *(lines(rows(grid, gap, sign)) for gap in ("", " ", ","))]:
            assert puzzles(text) == [grid], text


def test_a_record_has_the_line_where_it_starts():
    text = lines("# set", A, "", "Grid", rows(B), "[", f'  "{A}",', "", f"  {nested(B)}", "]", A)
    assert [record.line for record in records(text)] == [2, 5, 15, 17, 19]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(codec, ending):
    text = lines("Très dur", A.replace(".", "·"), rows(B)).replace("\n", ending)
    assert [(record.line, shown(record.puzzle)) for record in records(text.encode(codec), 5)] == [(2, A), (3, B)]
