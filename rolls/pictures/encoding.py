"""Turns an uploaded picture into the one form that is stored: a small, upright, plain JPEG in sRGB."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from math import ceil, sqrt
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageOps, ImageStat, JpegImagePlugin

from campaigns.support.problems import BadFile
from rolls.models.pictures import MAX_PICTURE_BYTES

MAX_UPLOAD_MB = 20
MAX_MEGAPIXELS = 50
# Decoding takes 16 bytes a pixel for a WebP, and up to 8 for a JPEG that comes in several scans.
MAX_WEBP_MEGAPIXELS = 17
MAX_PROGRESSIVE_MEGAPIXELS = 25
# Every row of pixels costs memory and time of its own, however narrow it is.
MAX_UPLOAD_SIDE = 65_000
MAX_SIDE = 2000

TOO_HEAVY = f"A picture's file is at most {MAX_UPLOAD_MB} MB. Save a smaller copy, and choose that."
_TOO_LARGE = (
    f"A picture has at most {MAX_MEGAPIXELS} megapixels, and {MAX_UPLOAD_SIDE:,} pixels a side. "
    "Save a smaller copy, and choose that."
)
_OTHER_FORMAT = "That file is not a JPEG, PNG or WebP picture. Save it as one of those, or take a screenshot."
_DAMAGED = "That picture is damaged or cut short. Save or download it again."

_SIGNATURE = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP", re.DOTALL)
_FORMATS = ("JPEG", "PNG", "WEBP")
# What Pillow raises for a file that it can't make sense of.
_UNREADABLE = (OSError, SyntaxError, ValueError, EOFError, TypeError, IndexError, struct.error)
_JPEG_SCAN = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e]")
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
_JPEG_MARKER = re.compile(rb"\xff([\xc0-\xfe])")
# The markers of a baseline JPEG with no metadata: start, JFIF, tables, frame, tables, one scan, end.
_PLAIN_JPEG = re.compile(rb"\xd8\xe0\xdb+\xc0\xc4+\xda\xd9")
# Parts that a sound file has few of, and that each take long: a JPEG's scans, and packed or joined metadata.
_COSTLY_PART = re.compile(_JPEG_SCAN.pattern + rb"|iCCP|zTXt|iTXt|Exif\0\0")
_MAX_COSTLY_PARTS = 150
_MAX_READS = 250_000
_BAND_PIXELS = 2**20
_QUALITIES = (85, 72, 60)
# A drawing that is lighter than this, on a scale to 255, would be lost on white.
_PALE = 225


def reencode(file: IO[bytes]) -> bytes:
    """Return the JPEG to store, or raise `BadFile`. Of several frames, only the first is kept."""
    data = file.read(MAX_UPLOAD_MB * 2**20 + 1)
    if len(data) > MAX_UPLOAD_MB * 2**20:
        raise BadFile(TOO_HEAVY)
    if not _SIGNATURE.match(data):
        raise BadFile(_OTHER_FORMAT)
    with _refusing_bad_files():
        _check_before_decoding(data)
        source = _open(data)
        picture = _shrunk(source)
        profile = source.info.get("icc_profile")
        # A picture whose notes are damaged can still be shown.
        with suppress(KeyError, *_UNREADABLE):
            picture.getexif()[ExifTags.Base.Orientation] = source.getexif()[ExifTags.Base.Orientation]
    source.close()
    ImageOps.exif_transpose(picture, in_place=True)
    return _small_jpeg(_in_srgb(_opaque(picture), profile))


def is_reencoded(data: bytes) -> bool:
    """Tell whether a picture from a campaign file is such as `reencode` makes, and decodes."""
    markers = b"".join(_JPEG_MARKER.findall(data))
    if not (data.startswith(_JPEG_START) and data.endswith(_JPEG_END) and _PLAIN_JPEG.fullmatch(markers)):
        return False
    try:
        image = _open(data)
        if image.mode != "RGB" or max(image.size) > MAX_SIDE:
            return False
        # This decodes all of the file, into an eighth of the size.
        image.draft(None, (1, 1))
        image.load()
    except (BadFile, Image.DecompressionBombError, *_UNREADABLE):
        return False
    return True


class _FewReads(io.BytesIO):
    """A file that refuses to be read in millions of scraps, which cost Pillow time and memory."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > _MAX_READS:
            raise BadFile(_DAMAGED)
        return super().read(size)


def _open(data: bytes) -> Image.Image:
    return Image.open(_FewReads(data), formats=_FORMATS)


@contextmanager
def _refusing_bad_files() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError as error:
        raise BadFile(_TOO_LARGE) from error
    except _UNREADABLE as error:
        raise BadFile(_DAMAGED) from error


def _check_before_decoding(data: bytes) -> None:
    """Refuse a picture that is too large or cut short, which decoding would find out at great cost."""
    if next(islice(_COSTLY_PART.finditer(data), _MAX_COSTLY_PARTS, None), None):
        raise BadFile(_DAMAGED)
    with _open(data) as image:
        # Only whole megapixels count, since a phone's "50 megapixels" may be 8,192 by 6,144.
        if image.width * image.height // 10**6 > MAX_MEGAPIXELS or max(image.size) > MAX_UPLOAD_SIDE:
            raise BadFile(_TOO_LARGE)
        if image.format == "WEBP":
            _check_pixels(image, "A WebP picture", MAX_WEBP_MEGAPIXELS)
        # This checks a PNG to its end. A WebP was checked as it was opened.
        image.verify()
        if isinstance(image, JpegImagePlugin.JpegImageFile):
            *_, last_scan = _JPEG_SCAN.finditer(data)
            if data.rfind(_JPEG_END) < last_scan.end():
                raise BadFile(_DAMAGED)
            if _has_several_scans(image, data):
                _check_pixels(image, "A progressive JPEG", MAX_PROGRESSIVE_MEGAPIXELS)


def _check_pixels(image: Image.Image, kind: str, megapixels: int) -> None:
    if image.width * image.height > megapixels * 10**6:
        raise BadFile(f"{kind} has at most {megapixels} megapixels. Save a smaller copy, and choose that.")


def _has_several_scans(image: JpegImagePlugin.JpegImageFile, data: bytes) -> bool:
    """Say whether the JPEG is progressive, or brings its colours one by one, which costs as much memory."""
    in_thumbnails = sum(len(_JPEG_SCAN.findall(metadata)) for _, metadata in image.applist)
    first_scan = next(islice(_JPEG_SCAN.finditer(data), in_thumbnails, None), None)
    # A scan's header is followed by the number of colours in the scan.
    has_all_colours = first_scan is not None and data[first_scan.end()] == len(image.getbands())
    return "progressive" in image.info or not has_all_colours


def _shrunk(source: Image.Image) -> Image.Image:
    """Decode the picture, and return a copy of at most `MAX_SIDE` with none of its metadata.

    It is converted and reduced a band at a time, so that there is never a second copy at full size.
    """
    scale = min(MAX_SIDE / max(source.size), 1)
    size = max(round(source.width * scale), 1), max(round(source.height * scale), 1)
    source.draft(None, size)
    width, height = source.size
    factor = max(max(width, height) // MAX_SIDE, 1)
    rows = factor * max(_BAND_PIXELS // (width * factor), 1)
    reduced = Image.new(_working_mode(source), (ceil(width / factor), ceil(height / factor)))
    for top in range(0, height, rows):
        band = source.crop((0, top, width, min(top + rows, height)))
        if band.mode == "I;16":
            # `convert` would turn all but the darkest 256 of its greys white.
            band = band.point(lambda grey: grey / 257)
        reduced.paste(band.convert(reduced.mode).reduce(factor), (0, top // factor))
    return reduced.resize(size, Image.Resampling.LANCZOS)


def _working_mode(source: Image.Image) -> str:
    """Pick a mode that can be resized smoothly, and that the picture's colour profile still describes."""
    if source.mode == "I;16":
        return "L"
    if source.has_transparency_data:
        return "RGBA"
    return source.mode if source.mode in ("L", "CMYK") else "RGB"


def _opaque(picture: Image.Image) -> Image.Image:
    """Put a picture that has transparency on white, or on black if it is drawn in white."""
    if picture.mode != "RGBA":
        return picture
    [lightness] = ImageStat.Stat(picture.convert("L"), picture.getchannel("A")).mean
    paper = Image.new("RGB", picture.size, "black" if lightness > _PALE else "white")
    paper.paste(picture, mask=picture)
    return paper


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert to the colours that a browser assumes. A profile that doesn't fit is ignored."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            picture = (
                ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode="RGB") or picture
            )
    return picture.convert("RGB")


def _small_jpeg(picture: Image.Image) -> bytes:
    """Save at the best quality that fits `MAX_PICTURE_BYTES`, with fewer pixels if none does."""
    while True:
        for quality in _QUALITIES:
            picture.save(file := io.BytesIO(), "JPEG", quality=quality, optimize=True)
            if file.tell() <= MAX_PICTURE_BYTES:
                return file.getvalue()
        picture = ImageOps.scale(picture, min(sqrt(MAX_PICTURE_BYTES / file.tell()), 0.9))
