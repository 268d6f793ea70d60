"""Shapes as SVG."""

from html import escape

from sudoku.writing.pictures.shapes import BLACK, WHITE, Disc, Figure, Label, Patch, Point, Polygon, Shape, Stroke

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
    match shape:
        case Patch((x, y), side, colour):
            return f'<rect x="{x:.2f}" y="{y:.2f}" width="{side:.2f}" height="{side:.2f}" fill="{colour}"/>'
        case Disc((x, y), radius, colour):
            return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" fill="{colour}"/>'
        case Polygon(points, colour):
            return f'<polygon points="{_listed(points)}" fill="{colour}"/>'
        case Stroke(points, pen):
            style = f'stroke="{pen.colour}" stroke-width="{pen.width:.2f}"'
            if pen.dashes:
                lengths = " ".join(f"{length:.4g}" for length in pen.dashes)
                style += f' stroke-dasharray="{lengths}"'
            if pen.is_round:
                style += ' stroke-linecap="round" stroke-linejoin="round"'
            return f'<polyline points="{_listed(points)}" fill="none" {style}/>'
        case Label((x, y), text, size, is_bold, anchor, colour):
            style = f'font-size="{size:.2f}" text-anchor="{anchor}"'
            if is_bold:
                style += ' font-weight="bold"'
            if colour != BLACK:
                style += f' fill="{colour}"'
            return f'<text x="{x:.2f}" y="{y:.2f}" {style}>{escape(text)}</text>'


def _listed(points: tuple[Point, ...]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
