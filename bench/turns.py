"""From the GM's click to another browser's page, beside the floor."""

import statistics

from bench.fights import fight_of, play_on
from bench.floor import Floor
from bench.timing import p95, report, running, spread
from tests.support.browser import Screens, chromium

CLICKS = 100
# Both pages read the machine's clock, and nothing drives either between the click and the change.
WATCH = """() => {
  window.seen = [];
  new MutationObserver(() => seen.push(performance.timeOrigin + performance.now()))
    .observe(order, {subtree: true, attributeFilter: ["aria-current"]});
}"""
CLICK = """async (times) => {
  const clicked = [];
  for (let i = 0; i < times; i++) {
    await new Promise((resolve) => setTimeout(resolve, 300));
    clicked.push(performance.timeOrigin + performance.now());
    [...document.querySelectorAll("button")].find((b) => b.textContent == "Next turn").click();
  }
  await new Promise((resolve) => setTimeout(resolve, 300));
  return clicked;
}"""


def delays(clicked, viewer):
    seen = viewer.evaluate("seen")
    return [next(at for at in seen if at > click) - click for click in clicked]


def race(*tables):
    """Delays for each pair of a GM and a viewer. They take turns, so that noise falls on all."""
    clicked = [[] for _ in tables]
    for gm, viewer in tables:
        for page in gm, viewer:
            page.wait_for_selector("[data-link=live]")
        viewer.evaluate(WATCH)
        gm.evaluate(CLICK, 3)
    for _ in range(CLICKS // 10):
        for (gm, _), times in zip(tables, clicked, strict=True):
            times += gm.evaluate(CLICK, 10)
    return [delays(times, viewer) for (_, viewer), times in zip(tables, clicked, strict=True)]


def run():
    with running() as server, running(Floor) as floor, chromium() as browser:
        for size, commands in (12, 0), (100, 5000):
            game = fight_of(server, size)
            play_on(game, commands)
            with Screens(browser, floor) as plain, Screens(browser, server) as screens:
                bare, ours = race(
                    (plain.page(f"/{size}"), plain.table(f"/{size}")),
                    (screens.gm(game.gm_path), screens.table(game.table_path)),
                )
            name = f"{size} combatants" + (f", after {commands:,} commands" if commands else "")
            report(f"Click to table screen, {name}", spread(ours))
            report("  the floor", f"{spread(bare)}: {p95(ours) / p95(bare):.1f} × at p95")
            bytes_a_turn(game, size)


def bytes_a_turn(game, size):
    phone = game.join("Ana")
    with game.gm_socket() as gm, game.phone_socket(phone) as ana, game.table_socket() as table:
        viewers = {"table": table, "phone": ana, "dashboard": gm}
        sizes = {name: [] for name in viewers}
        for _ in range(2 * size):
            game.send("next")
            for name, viewer in viewers.items():
                viewer.until(lambda message: "current" in message.get("cues", {}))
                sizes[name].append(len(viewer.pushes[-1].encode()))
    for name, each in sizes.items():
        figures = f"median {statistics.median(each):.0f}, mean {statistics.mean(each):.0f}"
        report(f"  bytes a turn to the {name}", f"{figures}, most {max(each)}")
