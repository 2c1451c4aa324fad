"""What the terminal shows when the server starts."""

import os
import sys
import threading
import webbrowser

import segno
from django.conf import settings

from accounts.addresses import EVERY_NETWORK, http_url, player_urls
from accounts.models import GM, SignInLink
from combat.links import latest_join_path


def show(host: str, port: int, *, open_browser: bool) -> None:
    here = http_url("localhost" if host in EVERY_NETWORK else host, port)
    gm = GM.objects.earliest("pk")
    sign_in = (settings.PUBLIC_URL or here) + SignInLink.issue_path(gm)
    urls = player_urls(port)

    print(f"\nSix Seconds is serving at {here}\nIts data is in {settings.DATA_DIR}\n")
    if sys.stdout.isatty():
        show_links(gm, sign_in, urls)
    else:  # Output goes to a log, where these secret links must not be kept.
        print(f"GM:       run `sixseconds login {gm}` for a sign-in link")
        print(f"Players:  {urls[0] if urls else here}")
    print("\nPress Ctrl-C to stop.", flush=True)

    if open_browser and has_desktop():
        # The fragment tells the page to press its own button.
        threading.Thread(target=webbrowser.open, args=[f"{sign_in}#now"], daemon=True).start()


def show_links(gm: GM, sign_in: str, urls: list[str]) -> None:
    if urls:
        address = urls[0] + (latest_join_path(gm) or "")
        segno.make_qr(address, error="l").terminal(compact=True, border=2)
        print(f"\nPlayers:  {address}")
    else:
        print("Players:  no other device can reach this address. Is the Wi-Fi on, or --host set?")
    print(f"GM:       {sign_in}\n          (signs in as {gm}, once, within an hour)")


def has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser on top of the QR code."""
    return sys.platform != "linux" or any(
        name in os.environ for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    )
