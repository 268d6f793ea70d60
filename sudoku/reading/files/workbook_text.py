"""The text of a workbook's cells, in which a character that XML cannot hold is spelt like `_x000D_`.

A spreadsheet stores the name `img_x0041_1` as `img_x005F_x0041_1`, but openpyxl stores it as it is. Both are read
rightly if only the underscore and the characters that need such a spelling are unescaped.
"""

import re
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

ESCAPE = re.compile("_x((?i:00[01][0-9A-F]|005F|FFF[EF]))_")
STRING, RUN, TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("si", "r", "t"))


def unescaped(text: str) -> str:
    return ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def text_of(string: Any) -> str:
    """The text of an XML element, which may be in several runs. An escape does not reach from one into the next."""
    return "".join(unescaped(run.findtext(TEXT, "")) for run in (string, *string.findall(RUN)))


class BookReader(ExcelReader):  # type: ignore[misc]
    """openpyxl's own drops every `x005F_` from the shared strings, and then an escape looks like what a user typed."""

    def read_strings(self) -> None:
        if (part := self.package.find(SHARED_STRINGS)) is None:
            return
        with self.archive.open(part.PartName.removeprefix("/")) as source:
            for _, element in iterparse(source):
                if element.tag == STRING:
                    self.shared_strings.append(text_of(element))
                    element.clear()
