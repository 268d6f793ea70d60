"""A title, an author and rules in words on a page. They are a stranger's text, of any length and in any script."""

import unicodedata
from collections.abc import Sequence

from reportlab.pdfbase.pdfmetrics import stringWidth

from sudoku.variants.rule import LONGEST_WORDS, Blurb
from sudoku.words import printable, shortened
from sudoku.writing.pictures.fonts import BOLD, PLAIN
from sudoku.writing.pictures.pages import FONTS, LONGEST_TITLE
from sudoku.writing.pictures.shapes import Figure, placed
from sudoku.writing.pictures.text import HANGING, height_of, paragraph, wrapped

MOST_PARAGRAPHS = 60  # any more are run together
NO_GLYPH = "?"
MARGIN, HEADING_SIZE, WORDS_SIZE = 18, 11, 8.5  # points, in a picture of one grid


def credit(blurb: Blurb) -> str:
    """Such as "Dawn, by Ann", with whichever of the two it has."""
    title, author = (_on_one_line(shortened(text, LONGEST_TITLE)) for text in (blurb.title, blurb.author))
    return ", ".join(filter(None, [title, author and f"by {author}"]))


def paragraphs(blurb: Blurb) -> list[str]:
    lines = [line for line in shortened(blurb.words, LONGEST_WORDS).splitlines() if line.strip()]
    return [_on_one_line(line) for line in (*lines[:MOST_PARAGRAPHS], " ".join(lines[MOST_PARAGRAPHS:])) if line]


def _on_one_line(text: str) -> str:
    """Invisible characters, such as those that join emoji, are left out, and control codes are spelled out."""
    seen = "".join(sign for sign in unicodedata.normalize("NFC", text) if unicodedata.category(sign) != "Cf")
    return printable(" ".join(seen.split()))


def in_font(text: str) -> str:
    """The text with a question mark in place of each character that the font of a PDF or a PNG lacks."""
    return "".join(
        sign if all(font.face.charToGlyph.get(ord(sign)) for font in FONTS.values()) else NO_GLYPH for sign in text
    )


def is_in_font(blurb: Blurb) -> bool:
    return all(in_font(text) == text for text in (credit(blurb), *paragraphs(blurb)))


def fitted_lines(texts: Sequence[str], width: float, size: float, indent: str = "", font: str = PLAIN) -> list[str]:
    """Lines that are measured, since capitals and other scripts are wider than the letters of our own sentences."""
    lines = []
    for text in texts:
        room = width
        while max(stringWidth(line, font, size) for line in wrapped([text], room, size, indent) or [""]) > width:
            room *= 0.95
        lines += wrapped([text], room, size, indent)
    return lines


def with_blurb(figure: Figure, blurb: Blurb, *, has_any_font: bool) -> Figure:
    """The figure under its title and author, and above its rules in words. An SVG is shown in the viewer's fonts."""
    heading, words, width = [credit(blurb)], paragraphs(blurb), figure.width - 2 * MARGIN
    if not has_any_font:
        heading, words = list(map(in_font, heading)), list(map(in_font, words))
    heading = fitted_lines(heading, width, HEADING_SIZE, font=BOLD)
    words = fitted_lines(words, width, WORDS_SIZE, HANGING)
    top = height_of(heading, HEADING_SIZE) + MARGIN / 2 if heading else 0
    above = paragraph(heading, (MARGIN, MARGIN / 2), HEADING_SIZE)
    shapes = [
        *(label._replace(is_bold=True) for label in above),
        *(placed(shape, (0, top), 1) for shape in figure.shapes),
        *paragraph(words, (MARGIN, top + figure.height - MARGIN + 8), WORDS_SIZE),
    ]
    return Figure(figure.width, top + figure.height + (height_of(words, WORDS_SIZE) + 4 if words else 0), shapes)
