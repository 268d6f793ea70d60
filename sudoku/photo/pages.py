"""A picture's or a PDF's bytes, as RGB images of a size that is quick to search."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from sudoku.grid import InputError
from sudoku.photo.outlines import Array

MOST_PIXELS, MOST_PAGES = 128_000_000, 500
LONGEST_SIDE, PAGE_SIDE = 3000, 2000  # pixels that a picture is shrunk to, and that a PDF's page is drawn at
TOO_LARGE = f"the picture is larger than the limit of {MOST_PIXELS // 1_000_000} megapixels"


def images_in(data: bytes) -> Iterator[Array]:
    return _pdf_pages(data) if data.startswith(b"%PDF") else _frames(data)


def _check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise InputError(f"it has {count:,} pages, and the limit is {MOST_PAGES}; split it")


def _pdf_pages(data: bytes) -> Iterator[Array]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            _check_pages(len(document))
            document.init_forms()
            for page in document:
                yield np.asarray(page.render(PAGE_SIDE / max(page.get_size())).to_pil().convert("RGB"))
                page.close()
    except (pypdfium2.PdfiumError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError("the PDF is damaged, or needs a password") from None


def _frames(data: bytes) -> Iterator[Array]:
    """A TIFF's frames are pages. In other formats they are an animation, of which the first is read."""
    if data[4:8] == b"ftyp" and data[8:11] != b"avi":
        _add_heic_plugin()
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that are within our limit
            picture = Image.open(io.BytesIO(data))
        is_paged = picture.format == "TIFF"
        _check_pages(getattr(picture, "n_frames", 1) if is_paged else 1)
        for frame in ImageSequence.Iterator(picture) if is_paged else [picture]:
            yield _as_rgb(frame)
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    except InputError:
        raise
    except Exception:  # each of Pillow's decoders has errors of its own
        raise InputError("the picture is damaged or cut short") from None


def _add_heic_plugin() -> None:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise InputError("to read a HEIC picture, run `pip install pillow-heif`, or save it as JPEG") from None
    register_heif_opener()


def _as_rgb(picture: Image.Image) -> Array:
    if picture.width * picture.height > MOST_PIXELS:
        raise InputError(TOO_LARGE)
    picture.draft("RGB", (LONGEST_SIDE // 2, LONGEST_SIDE // 2))  # a JPEG is decoded at a fraction of its size
    with warnings.catch_warnings(action="ignore"):
        picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):  # a scanner's 16 bits
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return np.asarray(picture.convert("RGB").reduce(-(-max(picture.size) // LONGEST_SIDE)))
