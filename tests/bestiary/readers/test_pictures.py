import io
from random import Random

import pytest
from PIL import ExifTags, Image

from combat.bestiary.readers import Unreadable, pictures
from tests.support.pictures import picture


def opened(data):
    return Image.open(io.BytesIO(data))


def test_a_photo_is_turned_upright_made_smaller_and_stripped():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Xyzzy"
    photo = picture(size=(4000, 3000), format="JPEG", exif=exif, xmp=b"Xyzzy", comment=b"Xyzzy")
    large, small = pictures.read(photo)
    assert (opened(large).size, opened(small).size) == ((600, 800), (112, 112))
    assert b"Xyzzy" not in large + small
    assert not opened(large).getexif()


@pytest.mark.parametrize("format", pictures.FORMATS)
def test_every_format_keeps_its_colour(format):
    red, green, blue = opened(pictures.read(picture("red", format=format)).small).getpixel((9, 9))
    assert red > 240 > 15 > max(green, blue)


def test_the_worst_picture_on_a_row_is_under_10_kb():
    size = pictures.SMALL
    noise, file = bytes(Random(1).choices([0, 255], k=size * size * 3)), io.BytesIO()
    Image.frombytes("RGB", (size, size), noise).save(file, "PNG")
    assert len(pictures.read(file.getvalue()).small) < 10_000


def huge():
    file = io.BytesIO()
    Image.new("1", (8000, 8000)).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: b"", "not a JPEG"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG"),
        (lambda: picture(format="TIFF"), "not a JPEG"),
        (lambda: picture(format="JPEG")[:900], "damaged"),
        (lambda: picture() + bytes(pictures.MAX_BYTES), "larger than 20 MB"),
        (huge, "more than 60 megapixels"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused(make, why):
    with pytest.raises(Unreadable, match=why):
        pictures.read(make())


@pytest.mark.parametrize("format", pictures.FORMATS)
def test_a_spoiled_picture_is_read_or_refused(format):
    random, good = Random(format), picture(size=(20, 20), format=format)
    for _ in range(40):
        spoiled = bytearray(good)
        spoiled[random.randrange(min(len(good), 120))] = random.randrange(256)
        try:
            assert pictures.read(bytes(spoiled)).small
        except Unreadable as refusal:
            assert "picture" in str(refusal)  # noqa: PT017
