"""Shapes as SVG."""

from html import escape

from sudoku.writing.pictures.shapes import WHITE, Figure, Patch, Shape, Stroke

PIXELS_PER_POINT = 1.5
FONTS = "'DejaVu Sans', Verdana, sans-serif"  # each as wide as the font of the PDF


def as_svg(figure: Figure) -> str:
    width, height, shapes = figure
    size = f'width="{width * PIXELS_PER_POINT:.0f}" height="{height * PIXELS_PER_POINT:.0f}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width:g} {height:g}" font-family="{FONTS}">',
        f'<rect width="100%" height="100%" fill="{WHITE}"/>',
    ]
    return "\n".join([*lines, *map(_element, shapes), "</svg>\n"])


def _element(shape: Shape) -> str:
    if isinstance(shape, Patch):
        (x, y), side, colour = shape
        return f'<rect x="{x:.2f}" y="{y:.2f}" width="{side:.2f}" height="{side:.2f}" fill="{colour}"/>'
    if isinstance(shape, Stroke):
        points, (width, colour, dashes) = " ".join(f"{x:.2f},{y:.2f}" for x, y in shape.points), shape.pen
        style = f' stroke-dasharray="{" ".join(map(str, dashes))}"' if dashes else ""
        return f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width:.2f}"{style}/>'
    (x, y), text, size, is_bold, anchor = shape
    style = f'font-size="{size:.2f}" text-anchor="{anchor}"' + (' font-weight="bold"' if is_bold else "")
    return f'<text x="{x:.2f}" y="{y:.2f}" {style}>{escape(text)}</text>'
