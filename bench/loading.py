"""Starting the server, and opening a screen for the first time."""

import statistics
import time

from bench.fights import fight_of
from bench.timing import report, running, spread, timed
from tests.support.browser import Screens, chromium

# Lighthouse's slow 4G: 150 ms a round trip, 1.6 Mbit/s down and 750 kbit/s up.
SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
# The order comes in the page's HTML, so it is part of the first paint.
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
TRANSFERRED = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


def cold_load(screens, path, cookies):
    page = screens.phone("/healthz", cookies=cookies)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_4G)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(path)
    page.wait_for_selector("[data-link=live] [aria-current]")
    page.wait_for_load_state("networkidle")
    figures = page.evaluate(TRANSFERRED), page.evaluate(FIRST_PAINT)
    page.close()
    return figures


def run():
    with running() as server:
        game = fight_of(server, 12)
        seat = game.phones[0].cookies.items()
        cookies = [{"name": k, "value": v, "url": server.browser_url} for k, v in seat]
        with chromium() as browser, Screens(browser, server) as screens:
            for name, path in ("phone", game.phone_path), ("table screen", game.table_path):
                sizes, paints = zip(
                    *(cold_load(screens, path, cookies) for _ in range(5)), strict=True
                )
                report(f"Cold load of the {name}", f"{max(sizes) / 1000:.0f} kB")
                report("  order visible, slow 4G, CPU ÷ 4", f"{statistics.median(paints):.0f} ms")
        starts = []
        for _ in range(5):
            server.stop()
            began = time.perf_counter()
            server.start()
            starts.append((time.perf_counter() - began) * 1000)
        report("From the command to serving", spread(starts))
        report("sixseconds token", spread(timed(lambda: server.last_line("token", "gm"), 5)))
        backups = (server.folder / f"backup-{number}" for number in range(10))
        report(
            "sixseconds backup", spread(timed(lambda: server.last_line("backup", next(backups)), 5))
        )
