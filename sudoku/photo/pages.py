"""A picture's or a PDF's bytes, as RGB images of a size that is quick to search."""

import codecs
import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

import cv2
import numpy as np
from PIL import ExifTags, Image

from sudoku.grid import InputError
from sudoku.photo.outlines import Array

MOST_PIXELS, MOST_PAGES = 128_000_000, 500
LONGEST_SIDE, PAGE_SIDE = 3000, 2000  # pixels that a picture is shrunk to, and that a PDF's page is drawn at
TOO_LARGE = f"the picture is larger than the limit of {MOST_PIXELS // 1_000_000} megapixels"
PDF_HEADER_REACH = 1024  # bytes, within which a PDF's first line may start
NOT_A_PAGE = 0b101  # in a TIFF frame's NewSubfileType, the bits for a preview and for a transparency mask
THUMBNAIL, THUMBNAIL_SLACK = (48, 48), 20  # two frames show the same if at this size no grey level differs by more
MID_GREY = 128
THICKEST_STROKE = 1 / 60  # of a picture's longer side

# By EXIF's number for the way that a camera was held.
UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

PDFIUM = threading.RLock()  # PDFium crashes if two threads call it at once, even about different documents
WARNING_FILTERS = threading.RLock()  # they are the whole process's, so two threads would restore each other's


def images_in(data: bytes, on_page: Callable[[int, int], None] = lambda number, count: None) -> Iterator[Array]:
    """`on_page` is told each page's number, and how many there are, before that page is made."""
    if data[:PDF_HEADER_REACH].removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"%PDF"):
        return _pdf_pages(data, on_page)
    return _frames(data, on_page)


def _check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise InputError(f"it has {count:,} pages, and the limit is {MOST_PAGES}; split it")


def _pdf_pages(data: bytes, on_page: Callable[[int, int], None]) -> Iterator[Array]:
    """Each of PDFium's objects is closed under the lock. Left to the garbage collector, it would not be."""
    document = None
    try:
        with _using_pdfium():
            import pypdfium2

            document = pypdfium2.PdfDocument(data)
            document.init_forms()
            count = len(document)
        _check_pages(count)
        for index in range(count):
            on_page(index + 1, count)
            with (
                _using_pdfium(),
                closing(document[index]) as page,
                closing(page.render(PAGE_SIDE / max(page.get_size()))) as bitmap,
            ):
                image = np.array(bitmap.to_pil().convert("RGB"))
            yield image
    finally:
        if document is not None:
            with PDFIUM:
                document.close()


@contextmanager
def _using_pdfium() -> Iterator[None]:
    with PDFIUM:
        from pypdfium2 import PdfiumError

        try:
            yield
        except (PdfiumError, ValueError):
            raise InputError("the PDF is damaged, or needs a password") from None


def _frames(data: bytes, on_page: Callable[[int, int], None]) -> Iterator[Array]:
    """A TIFF's frames are pages. In other formats they are an animation, of which the first is read."""
    is_heic = data[4:8] == b"ftyp" and data[8:11] != b"avi"
    if is_heic:
        _add_heic_plugin()
    with _using_pillow():
        picture = Image.open(io.BytesIO(data))
        frames = _tiff_pages(picture) if picture.format == "TIFF" else [0]
    previous = None
    for number, frame in enumerate(frames, 1):
        on_page(number, len(frames))
        with _using_pillow():
            picture.seek(frame)
            image = _as_rgb(picture)
        if previous is None or not _is_preview(image, previous):
            yield image
            previous = image


@contextmanager
def _using_pillow() -> Iterator[None]:
    """Pillow warns of odd tags and of sizes that are within our limit, and each decoder has errors of its own."""
    try:
        with WARNING_FILTERS, warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    except InputError:
        raise
    except Exception:
        raise InputError("the picture is damaged or cut short") from None


def _tiff_pages(picture: Image.Image) -> list[int]:
    """The frames that are not marked as previews or masks."""
    count = getattr(picture, "n_frames", 1)
    _check_pages(count)
    pages = []
    for frame in range(count):
        picture.seek(frame)
        if not picture.getexif().get(ExifTags.Base.NewSubfileType, 0) & NOT_A_PAGE:
            pages.append(frame)
    return pages or [0]


def _is_preview(image: Array, page: Array) -> bool:
    """Whether it is a smaller copy of the page. Not every program marks its previews."""
    if image.size >= page.size:
        return False
    thumbnails = [cv2.resize(each, THUMBNAIL, interpolation=cv2.INTER_AREA) for each in (image, page)]
    return bool(cv2.absdiff(*thumbnails).max() <= THUMBNAIL_SLACK)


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
    picture.load()
    uprighting = None
    with suppress(Exception):  # a photo with damaged tags is still sound, and its digits show which way up it is
        uprighting = UPRIGHTING.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    if picture.mode.startswith("I"):  # a scanner's 16 bits, of which only the lower 8 or 12 may be in use
        levels = np.asarray(picture)
        surplus_bits = max(0, int(levels.max()).bit_length() - 8)
        picture = Image.fromarray((levels >> surplus_bits).astype(np.uint8))
    shrink = -(-max(picture.size) // LONGEST_SIDE)
    if picture.has_transparency_data:
        picture = _on_a_background(picture.convert("RGBA").reduce(shrink))
    else:
        picture = picture.convert("RGB").reduce(shrink)
    return np.asarray(picture if uprighting is None else picture.transpose(uprighting))


def _on_a_background(picture: Image.Image) -> Image.Image:
    """On white, unless the lines and digits that stand on nothing are light, having been made for a dark page."""
    opacity = np.asarray(picture.getchannel("A"))
    reach = 1 + round(THICKEST_STROKE * max(picture.size))
    strokes = cv2.morphologyEx(opacity, cv2.MORPH_TOPHAT, np.ones((reach, reach), np.uint8))
    is_light = strokes.any() and np.average(np.asarray(picture.convert("L")), weights=strokes) > MID_GREY
    background = Image.new("RGBA", picture.size, "black" if is_light else "white")
    return Image.alpha_composite(background, picture).convert("RGB")
