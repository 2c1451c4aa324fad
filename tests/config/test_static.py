import re

from django.conf import settings

from config.static import fingerprint


def test_any_change_to_a_file_gives_a_new_version(tmp_path):
    sheet = tmp_path / "table.css"
    sheet.write_text("a { color: red }")
    first = fingerprint(tmp_path)
    sheet.write_text("a { color: tan }")
    edited = fingerprint(tmp_path)
    sheet.rename(tmp_path / "phone.css")
    assert len({first, edited, fingerprint(tmp_path)}) == 3


def test_htmx_is_a_release_within_the_stated_range():
    script = (settings.BASE_DIR / "static/vendor/htmx/htmx.min.js").read_text()
    version = re.search(r'this\.version="([^"]+)"', script)[1]
    assert (4, 0, 2) <= tuple(map(int, version.split("."))) < (5,)
