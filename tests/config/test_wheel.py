import re
import subprocess
import sys

from django.conf import settings

from tests.support.server import Server


def pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)


def test_a_wheel_installed_elsewhere_serves_pages_and_static_files(tmp_path):
    site = tmp_path / "site"
    pip("wheel", settings.BASE_DIR, "--wheel-dir", tmp_path)
    pip("install", *tmp_path.glob("*.whl"), "--target", site)
    # Only the installed copy has this file, so serving it shows that the checkout is not in use.
    (site / "static" / "installed.txt").write_text("yes")

    program = [site / "bin" / "sixseconds"]
    with Server(tmp_path, env={"PYTHONPATH": str(site)}, program=program) as server:
        pages = [server.gm.get(path).raise_for_status() for path in ["/", "/account/", "/api/docs"]]
        files = {file for page in pages for file in re.findall(r'"(/static/[^"#]+)', page.text)}
        prefix = re.match(r"/static/\w+/", min(files))[0]
        assert server.gm.get(f"{prefix}installed.txt").text == "yes"
        assert {server.gm.get(file).status_code for file in files} == {200}
