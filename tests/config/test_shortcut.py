import subprocess
import sys

import pytest

from config.shortcut import write_shortcut
from tests.support.server import Server

AWKWARD = r"Zoë's 100% $HOME"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a desktop folder that can be moved")
def test_the_command_puts_a_shortcut_to_this_installation_on_the_desktop(tmp_path):
    server = Server(tmp_path, env={"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)})
    file = tmp_path / "Desktop" / "Six Seconds.desktop"
    assert server.last_line("--port", "8123", "shortcut").endswith(str(file))
    assert f'"{sys.executable}" "-P" "-m" "config"' in file.read_text()
    assert f'"--port" "8123" "--data" "{server.data}"' in file.read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
def test_the_one_for_macos_runs_its_command(tmp_path):
    file = write_shortcut(tmp_path, ["printf", "%s", AWKWARD], "darwin")
    assert subprocess.check_output([file], text=True) == AWKWARD


@pytest.mark.parametrize(
    ("platform", "words"),
    [("win32", '"start" "Zoë\'s 100%% $HOME" || pause\r\n'), ("linux", r'100%% \\$HOME"')],
)
def test_the_others_escape_what_their_formats_would_expand(tmp_path, platform, words):
    assert words in write_shortcut(tmp_path, ["start", AWKWARD], platform).read_bytes().decode()
