"""Turns an uploaded picture into the two sizes that are shown. Only its pixels are kept."""

import io
from base64 import b64encode
from typing import TYPE_CHECKING, NamedTuple

from combat.bestiary.readers.limits import MEGABYTE, Unreadable

if TYPE_CHECKING:  # Pillow is slow to load, and showing a picture needs none of it.
    from PIL import Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
MAX_BYTES = 20 * MEGABYTE
MAX_MEGAPIXELS = 60
LARGE = 800
SMALL = 112  # Even pure noise of this size is under 10 kB.
BACKDROP = "#222630"

TOO_MANY_PIXELS = f"That picture has more than {MAX_MEGAPIXELS} megapixels. Make it smaller."


class Picture(NamedTuple):
    large: bytes
    small: bytes


def read(data: bytes) -> Picture:
    from PIL import Image, ImageOps, UnidentifiedImageError

    if len(data) > MAX_BYTES:
        raise Unreadable(f"That picture is larger than {MAX_BYTES // MEGABYTE} MB.")
    try:
        image = _decoded(data)
    except Image.DecompressionBombError as error:
        raise Unreadable(TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        raise Unreadable("That is not a JPEG, PNG, WebP, GIF or BMP picture.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Unreadable("That picture is damaged, or only part of it arrived.") from error
    # A face is usually near the top.
    square = ImageOps.fit(image, (SMALL, SMALL), centering=(0.5, 0.15))
    opaque = Image.alpha_composite(Image.new("RGBA", square.size, BACKDROP), square)
    return Picture(_encoded(image, quality=82), _encoded(opaque.convert("RGB"), quality=68))


def as_text(large: bytes | memoryview) -> str:
    """For a picture that travels inside JSON."""
    return b64encode(large).decode()


def _decoded(data: bytes) -> "Image.Image":
    from PIL import Image, ImageOps

    with Image.open(io.BytesIO(data), formats=FORMATS) as source:
        if source.width * source.height > MAX_MEGAPIXELS * 10**6:
            raise Unreadable(TOO_MANY_PIXELS)
        source.draft(None, (LARGE, LARGE))  # A JPEG can be decoded at a fraction of its size.
        image = ImageOps.exif_transpose(source).convert("RGBA")
    scale = LARGE / max(LARGE, *image.size)
    width, height = (max(1, round(side * scale)) for side in image.size)
    image = image.resize((width, height), reducing_gap=2)
    image.info.clear()
    return image


def _encoded(image: "Image.Image", quality: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=quality)
    return file.getvalue()
