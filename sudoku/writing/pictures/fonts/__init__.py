"""The font of every PDF and PNG. LICENSE.txt says where it comes from."""

from importlib.resources import files
from io import BytesIO

PLAIN, BOLD = "DejaVuSans", "DejaVuSans-Bold"


def font_file(name: str) -> BytesIO:
    return BytesIO((files(__name__) / f"{name}.ttf").read_bytes())
