from functools import lru_cache

import segno
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=256)
def qr_svg(url: str) -> SafeString:
    """An inline QR code that fills its container, black on white in either theme."""
    svg = segno.make_qr(url).svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None, title="QR code"
    )
    return mark_safe(svg.replace("<svg ", '<svg role="img" ', 1))
