"""The secret key and the static files are whole, or are not used."""

import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.static import collect
from config.storage.folder import secret_key
from tests.support.server import Server


@pytest.mark.parametrize(
    "damage", [b"", b"\n", bytes(67), b"\xff\xfe" * 30, b"cut-short", b"a" * 40 + bytes(27)]
)
def test_a_damaged_secret_key_is_neither_used_nor_replaced(tmp_path, damage):
    (tmp_path / "secret-key").write_bytes(damage)
    with pytest.raises(ImproperlyConfigured, match="secret-key is damaged"):
        secret_key(tmp_path)
    assert (tmp_path / "secret-key").read_bytes() == damage


def test_a_damaged_secret_key_gets_a_plain_message_whose_advice_works(stopped):
    (stopped.data / "secret-key").write_bytes(bytes(67))
    assert "or delete it to get a new key" in stopped.fail_to_start()
    (stopped.data / "secret-key").unlink()
    assert len(secret_key(stopped.data)) == 67


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
def test_first_starts_on_a_full_disk_leave_nothing_broken(tmp_path):
    server = Server(tmp_path)
    for blocks in 0, 1:  # No room for the key, and then none for the static files.
        limited = ("sh", "-c", f'ulimit -f {blocks}; exec "$@"', "sh", sys.executable, "-B")
        assert (
            "File too large" in Server(tmp_path, program=(*limited, "-m", "config")).fail_to_start()
        )
        assert {file.name for file in server.data.rglob("*") if file.is_file()} <= {
            "lock",
            *["secret-key"] * blocks,
        }
    with server:
        assert server.gm.get("/").status_code == 200


def test_static_files_that_a_power_cut_emptied_are_collected_again(folder, settings):
    (settings.STATIC_ROOT,) = folder.glob("static/*")
    sheet = settings.STATIC_ROOT / "css/base/tokens.css"
    sheet.write_bytes(b"")
    collect()
    assert sheet.read_bytes() == (settings.BASE_DIR / "static/css/base/tokens.css").read_bytes()
