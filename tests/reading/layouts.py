"""Ways to write puzzles, for the property tests."""

import csv
import io
import json
import re

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from tests.reading.helpers import banded, lines, nested, rows, triads


def zeros(grid):
    return grid.replace(".", "0")


def boxed(grid, blank):
    body = ["| " + " | ".join(map(" ".join, triads(row, ",").split(","))) + " |" for row in rows(grid, "", blank)]
    rule = "+-------" * 3 + "+"
    return lines(rule, banded(body, rule), rule)


def tatham(grid):
    runs = re.sub(r"\.{1,26}", lambda run: chr(96 + len(run[0])), grid)
    return "3x3:" + re.sub(r"(?<=\d)(?=\d)", "_", runs)


def markdown(grid, header):
    return lines("|" + "|".join(header) + "|", "|---" * 9 + "|", [f"| {row} |" for row in rows(grid, " | ", " ")])


def numbered(grid, blank):
    return lines(",1,2,3,4,5,6,7,8,9", [f"{n},{row}" for n, row in enumerate(rows(grid, ",", blank), 1)])


# Each writes one grid as pasted text.
PASTED = {
    "dots": lambda g: g,
    "zeros with an id and a rating": lambda g: f"ab12 {zeros(g)} 7.2",
    "dashes": lambda g: g.replace(".", "-"),
    "question marks": lambda g: g.replace(".", "?"),
    "spaces": lambda g: g.replace(".", " "),
    "full width": lambda g: "".join(chr(ord(c) + 0xFEE0) for c in zeros(g)),
    "81 numbers": lambda g: " ".join(zeros(g)),
    "81 numbers with -1": lambda g: " ".join(g).replace(".", "-1"),
    "81 fields": lambda g: ",".join(c.strip(".") for c in g),
    "rows joined": lambda g: "/".join(rows(g)),
    "tatham": tatham,
    "nine rows": lambda g: lines(rows(g)),
    "nine rows of dashes": lambda g: lines(rows(g, " ", "-")),
    "nine rows of stars": lambda g: lines(rows(g, "", "*")),
    "nine rows of question marks": lambda g: lines(rows(g, "", "?")),
    "nine rows with -1": lambda g: lines(rows(g, " ", "-1")),
    "nine rows with spaces": lambda g: lines(rows(g, "", " ")),
    "spaced bands": lambda g: lines(banded(rows(g, " ", "0"), "")),
    "boxed": lambda g: boxed(g, "."),
    "boxed with spaces": lambda g: boxed(g, " "),
    "framed with spaces": lambda g: lines([f"|{row}|" for row in rows(g, " ", " ")]),
    "sheet": lambda g: lines(rows(g, ",", "")),
    "sheet with tabs": lambda g: lines(rows(g, "\t", "")),
    "sheet with indexes": lambda g: numbered(g, ""),
    "markdown": lambda g: markdown(g, "ABCDEFGHI"),
    "markdown with an empty header": lambda g: markdown(g, " " * 9),
    "latex tabular": lambda g: lines([rf"{row} \\ \hline" for row in rows(g, " & ", "")]),
    "latex sudoku": lambda g: lines(r"\begin{sudoku}", [f"|{row}|." for row in rows(g, "|", " ")], r"\end{sudoku}"),
    "java comment": lambda g: lines("/*", [f" * | {row} |" for row in rows(g, " | ", " ")], " */"),
    "one cell a line": lambda g: lines(zeros(g)[i] for i in range(81)),
    "one cell a line with spaces": lambda g: lines(c.replace(".", " ") for c in g),
    "python": lambda g: f"board = {nested(g, None)}",
    "numpy": lambda g: repr(np.array(nested(g), float)),
    "rust": lambda g: "let g = vec![\n" + "".join(f"    vec!{row},\n" for row in nested(g)) + "];",
    "go": lambda g: "g := [9][9]int{\n" + "".join(f"\t{{{row}}},\n" for row in rows(g, ", ", "0")) + "}",
    "lisp": lambda g: "(define g '(" + "\n  ".join(f"({row})" for row in rows(g, " ", "_")) + "))",
    "haskell": lambda g: "grid = [ " + "\n       , ".join(map(str, nested(g))) + "\n       ]",
    "julia": lambda g: "g = [" + "\n".join(rows(g, " ", "0")) + "]",
    "yaml": lambda g: lines("grid:", [f"  - {row}" for row in nested(g)]),
    "yaml of strings": lambda g: lines("grid:", [f'  - "{row}"' for row in rows(g)]),
}


def delimited(table, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n", **options).writerows(table)
    return text.getvalue()


def listed(grid):
    return nested(grid) if grid and len(grid) == 81 else grid and nested(grid.ljust(81, "."))[:5]


def written(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def sheet(table, top=0, left=0, style=None):
    """A workbook with these rows from any cell on. With a style, its empty cells have that too."""
    book = openpyxl.Workbook()
    for row, values in enumerate(table, top + 1):
        for column, value in enumerate(values, left + 1):
            if value is not None or style:
                book.active.cell(row, column, value).style = style or "Normal"
    return written(book.save)


def frame(pairs):
    return pd.DataFrame(list(pairs), columns=["puzzle", "solution"], dtype=object)


def with_cargo(pairs):
    """Rows whose other values hold grids too."""
    step = "123456789" * 9
    return [{"steps": [step, step], "puzzle": p, "meta": {"tags": [[1, 2], []]}, "solution": a} for p, a in pairs]


NOTES = ["ok", '5" board', "two\n#lines", "a, b; c", "", "=1+1", "#daily"]

# Each writes (puzzle, answer) pairs as a data set. Either may be None, or cut short.
DATA_SETS = {
    "csv": lambda pairs: delimited([("puzzle", "solution"), *pairs]),
    "csv with other names": lambda pairs: delimited([("y", "id", "x"), *((a, i, p) for i, (p, a) in enumerate(pairs))]),
    "csv with notes": lambda pairs: delimited(
        [("id", "note", "quiz", "label"), *((f"#{i}", NOTES[i % 7], *pair) for i, pair in enumerate(pairs))]
    ),
    "quoted, with a title": lambda pairs: (
        "My set;;\n\n"
        + delimited(
            [("No", "Grid", "Clues"), *((i, a, p) for i, (p, a) in enumerate(pairs))], ";", quoting=csv.QUOTE_ALL
        )
    ),
    "tsv with no header": lambda pairs: delimited([(i, *pair) for i, pair in enumerate(pairs)], "\t"),
    "markdown": lambda pairs: lines(
        "| id | puzzle | answer |",
        "|---|---|---|",
        [f"| {i} | {p or ''} | {a or ''} |" for i, (p, a) in enumerate(pairs)],
    ),
    "lists in fields": lambda pairs: delimited([("x", "y"), *((listed(p), listed(a)) for p, a in pairs)]),
    "json lines": lambda pairs: lines(json.dumps({"id": i, "x": p, "y": a}) for i, (p, a) in enumerate(pairs)),
    "json lines that omit keys": lambda pairs: lines(
        json.dumps({k: v for k, v in zip(("question", "answer"), pair, strict=True) if v}) for pair in pairs
    ),
    "nested json lines": lambda pairs: lines(json.dumps({"in": {"g": listed(p)}, "out": listed(a)}) for p, a in pairs),
    "python lines": lambda pairs: lines(str({"puzzle": p, "solution": a}) for p, a in pairs),
    "json records": lambda pairs: json.dumps({"data": [{"board": p, "full": a} for p, a in pairs]}, indent=1),
    "json rows": lambda pairs: json.dumps([[i, *pair] for i, pair in enumerate(pairs)]),
    "json columns": lambda pairs: json.dumps({"q": [p for p, _ in pairs], "a": [a for _, a in pairs]}),
    "pandas json": lambda pairs: json.dumps(
        {name: {str(i): pair[k] for i, pair in enumerate(pairs)} for k, name in enumerate(("puzzle", "solution"))}
    ),
}

DATA_SETS |= {
    "json lines with nested cargo": lambda pairs: lines(map(json.dumps, with_cargo(pairs))),
    "json records with nested cargo": lambda pairs: json.dumps(with_cargo(pairs)),
}
for orient in ("split", "records", "index", "columns", "values", "table"):
    DATA_SETS[f"pandas {orient}"] = lambda pairs, orient=orient: frame(pairs).to_json(orient=orient)
# The same, for files that are not text.
BINARY_DATA_SETS = {
    "sheet at any offset": lambda pairs: sheet([("puzzle", "solution"), *pairs], len(pairs) % 4, len(pairs) % 7),
    "sheet from pandas": lambda pairs: written(frame(pairs).to_excel),
    "parquet with nested cargo": lambda pairs: written(
        lambda file: pq.write_table(pa.Table.from_pylist(with_cargo(pairs)), file)
    ),
    "parquet of lists": lambda pairs: written(frame([map(listed, pair) for pair in pairs]).to_parquet),
}

# Each writes puzzles as a list. One may be None, or cut short.
LISTS = {
    "json strings": json.dumps,
    "json grids": lambda grids: json.dumps([*map(listed, grids)], indent=1),
    "python": lambda grids: "PUZZLES = [\n" + "".join(f"    {grid!r},  # note\n" for grid in grids) + "]",
    "a list a line": lambda grids: lines(json.dumps(listed(grid)) for grid in grids),
    "one column": lambda grids: delimited([["puzzle"], *([grid] for grid in grids)]),
    "lines": lambda grids: lines(map(str, grids)),
}
