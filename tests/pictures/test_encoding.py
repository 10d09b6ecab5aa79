"""What becomes of an uploaded picture."""

import io
import random
import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageFile

from campaigns.support.problems import BadFile
from rolls.models.pictures import MAX_PICTURE_BYTES
from rolls.pictures import encoding
from rolls.pictures.encoding import is_reencoded, reencode
from tests.pictures.making import drawn, saved

KINDS = ["JPEG", "PNG", "WEBP"]
RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def result(data):
    jpeg = reencode(io.BytesIO(data))
    assert is_reencoded(jpeg) and len(jpeg) <= MAX_PICTURE_BYTES
    return Image.open(io.BytesIO(jpeg))


def refusal(data):
    with pytest.raises(BadFile) as refused:
        reencode(io.BytesIO(data))
    return str(refused.value)


def about(colour):
    return pytest.approx(colour, abs=6)


def halves(mode, left, right, size=(64, 32)):
    image = Image.new(mode, size, right)
    image.paste(Image.new(mode, (size[0] // 2, size[1]), left))
    return image


def chunk(name, data=b""):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png_claiming(width, height, before=b""):
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + before + chunk(b"IDAT", zlib.compress(bytes(99))) + chunk(b"IEND")


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_turned_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "The miller did it"})
    notes = {"exif": exif, "comment": "The miller", "xmp": b"<x>The miller</x>", "icc_profile": SRGB}
    picture = result(saved(halves("RGB", RED, BLUE), kind, **notes) + b"The miller")
    assert picture.size == (32, 64)
    assert (picture.getpixel((16, 8)), picture.getpixel((16, 56))) == (about(RED), about(BLUE))
    assert all(name.startswith("jfif") for name in picture.info)


@pytest.mark.parametrize(
    ("kind", "size", "stored"),
    [
        ("JPEG", (4100, 410), (2000, 200)),
        ("PNG", (601, 6001), (200, 2000)),
        ("PNG", (60_000, 1), (2000, 1)),
        ("JPEG", (2, 9000), (1, 2000)),
        ("WEBP", (1, 1), (1, 1)),
    ],
)
def test_it_is_shrunk_whole_and_never_enlarged(kind, size, stored):
    picture = result(drawn(kind, size, RED))
    assert picture.size == stored
    assert picture.getchannel("R").getextrema()[0] > 245


def test_a_picture_that_packs_badly_is_made_to_fit():
    noise = Image.frombytes("RGB", (1400, 1400), random.Random(1).randbytes(3 * 1400**2))
    assert 800 < result(saved(noise, "PNG", compress_level=0)).width < 1400


@pytest.mark.parametrize(
    ("image", "kind", "options", "left", "right"),
    [
        (halves("RGBA", (*RED, 255), (*BLUE, 0)), "WEBP", {}, RED, WHITE),
        (halves("LA", (0, 255), (0, 0)), "PNG", {}, BLACK, WHITE),
        (halves("LA", (255, 255), (255, 0)), "PNG", {}, WHITE, BLACK),
        (halves("RGBA", (0, 0, 0, 0), (0, 0, 0, 0)), "PNG", {}, WHITE, WHITE),
        (halves("RGB", RED, BLUE), "PNG", {"transparency": BLUE}, RED, WHITE),
        (halves("RGBA", (*RED, 255), (*BLUE, 0)).quantize(), "PNG", {}, RED, WHITE),
        (halves("RGB", RED, BLUE).quantize(), "PNG", {}, RED, BLUE),
        (halves("1", 0, 1), "PNG", {}, BLACK, WHITE),
        (halves("I;16", 0x4000, 0xC000), "PNG", {}, (64, 64, 64), (191, 191, 191)),
        (halves("CMYK", (0, 255, 255, 0), (0, 0, 0, 255)), "JPEG", {}, RED, BLACK),
        (halves("RGB", RED, BLUE), "JPEG", {"progressive": True}, RED, BLUE),
        (halves("RGB", RED, BLUE), "JPEG", {"icc_profile": b"nonsense"}, RED, BLUE),
        (halves("L", 0, 255), "JPEG", {"icc_profile": SRGB}, BLACK, WHITE),
        (halves("RGB", RED, BLUE), "PNG", {"exif": b"nonsense"}, RED, BLUE),
    ],
)
def test_it_keeps_its_colours(image, kind, options, left, right):
    picture = result(saved(image, kind, **options))
    assert (picture.getpixel((8, 16)), picture.getpixel((56, 16))) == (about(left), about(right))


def test_a_colour_profile_is_applied():
    swapped = SRGB.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    assert result(drawn(colour=RED, icc_profile=swapped)).getpixel((9, 9)) == about(BLUE)


@pytest.mark.parametrize("kind", ["MPO", "PNG", "WEBP"])
def test_the_first_of_several_frames_is_kept(kind):
    data = drawn(kind, colour=RED, save_all=True, append_images=[Image.new("RGB", (60, 40), BLUE)])
    assert result(data).getpixel((9, 9)) == about(RED)


def test_other_formats_are_refused():
    for data in (drawn("GIF"), drawn("PDF"), drawn("TIFF"), b"<svg/>", b"\0\0\0\x18ftypheic", b""):
        assert "not a JPEG, PNG or WebP" in refusal(data)


def test_what_is_too_large_or_cut_short_is_refused_without_decoding(monkeypatch):
    too_large = [png_claiming(*size) for size in ((7142, 7142), (30_000, 30_000), (1, 10**6))]
    cut = [drawn(kind)[:-20] for kind in KINDS] + [drawn("JPEG", progressive=True)[:-9]]
    padding = [chunk(b"prVt") * 130_000, chunk(b"iCCP", b"p\0\0" + zlib.compress(SRGB)) * 200]
    heavy = drawn() + bytes(20 * 2**20)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))
    assert all("at most 50 megapixels" in refusal(data) for data in too_large)
    assert all("cut short" in refusal(data) for data in cut)
    assert all("damaged" in refusal(png_claiming(1, 1, each)) for each in padding)
    assert "at most 20 MB" in refusal(heavy)


def test_a_phones_photo_of_50_megapixels_is_accepted_although_it_has_a_few_more():
    assert result(saved(Image.new("L", (8192, 6144)), "JPEG")).size == (2000, 1500)


def test_formats_that_need_much_memory_have_lower_limits(monkeypatch):
    size = (1001, 1000)
    plain, scan = drawn("JPEG", size), b"\xff\xda\x00\x0c\x03"
    assert plain.count(scan) == 1
    progressive, costly_webp = drawn("JPEG", size, progressive=True), drawn("WEBP", size)
    one_colour_first = plain.replace(scan, b"\xff\xda\x00\x08\x01")
    with_thumbnail = drawn("JPEG", size, comment=saved(Image.new("L", (8, 8)), "JPEG", progressive=True))
    monkeypatch.setattr(encoding, "MAX_WEBP_MEGAPIXELS", 1)
    monkeypatch.setattr(encoding, "MAX_PROGRESSIVE_MEGAPIXELS", 1)
    for data in (plain, with_thumbnail, drawn("PNG", size), drawn("WEBP", (1000, 1000))):
        assert result(data).height == 1000
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))
    for data in (progressive, one_colour_first):
        assert "A progressive JPEG has at most 1 megapixels" in refusal(data)
    assert "A WebP picture has at most 1 megapixels" in refusal(costly_webp)


@pytest.mark.filterwarnings("ignore:::PIL")
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(KINDS), st.integers(0, 700), st.binary(min_size=1, max_size=3))
def test_a_damaged_file_is_refused_or_shown(kind, place, damage):
    data = drawn(kind)
    place %= len(data)
    try:
        jpeg = reencode(io.BytesIO(data[:place] + damage + data[place + len(damage) :]))
    except BadFile as error:
        assert "picture" in str(error)
    else:
        assert is_reencoded(jpeg)
