"""From the GM's click to another browser's page, beside the floor."""

import statistics
import time

from bench.fights import fight_of, play_on
from bench.floor import Floor
from bench.timing import p95, report, running, spread
from tests.support.browser import Screens, chromium
from tests.support.pages import button, connected, dialog

CLICKS = 100
# Both pages read the machine's clock, and nothing drives either between the click and the change.
WATCH = """() => {
  window.seen = [];
  const observer = new MutationObserver(() => seen.push(performance.timeOrigin + performance.now()));
  observer.observe(order, {subtree: true, attributeFilter: ["aria-current"]});
  if (window.highlights) observer.observe(highlights, {childList: true});
}"""  # noqa: E501
CLICK = """async (button) => {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  await pause(200);
  const clicked = performance.timeOrigin + performance.now();
  button.click();
  await pause(100);
  return clicked;
}"""


def next_turn(gm):
    return button(gm, "Next turn").evaluate(CLICK)


def full_attack(gm):
    button(gm, "Full attack").click()
    return undone(gm, button(dialog(gm), "Ana").evaluate(CLICK))


def fireball(gm):
    gm.locator("#panel").get_by_role("button", name="fireball").click()
    for number in range(1, 7):
        dialog(gm).get_by_label(f"Goblin {number}", exact=True).check()
    return undone(gm, button(dialog(gm), "Cast").evaluate(CLICK))


def undone(gm, clicked):
    gm.wait_for_selector("dialog[open]", state="detached")
    button(gm, "Undo").click()
    time.sleep(0.1)
    return clicked


def race(times, *tables):
    """Delays for each GM, viewer and click. They take turns, so that noise falls on all."""
    clicked = [[] for _ in tables]
    for gm, viewer, click in tables:
        connected(viewer).evaluate(WATCH)
        for _ in range(3):
            click(connected(gm))
    for _ in range(times // 10):
        for (gm, _, click), each in zip(tables, clicked, strict=True):
            each += [click(gm) for _ in range(10)]
    seen = [viewer.evaluate("seen") for _, viewer, _ in tables]
    return [
        [next(at for at in changes if at > click) - click for click in clicks]
        for clicks, changes in zip(clicked, seen, strict=True)
    ]


def until_the_turn_of(game, name):
    wanted = game.who(name)["id"]
    while game.send("next")["current"] != wanted:
        pass


def run():
    with running() as server, running(Floor) as floor, chromium() as browser:
        for size, commands in (12, 0), (100, 5000):
            print(f"  With {size} combatants" + f", after {commands:,} commands" * bool(commands))
            game = fight_of(server, size)
            play_on(game, commands)
            with Screens(browser, floor) as plain, Screens(browser, server) as screens:
                least = plain.page(f"/{size}"), plain.table(f"/{size}"), next_turn
                pages = screens.gm(game.gm_path), screens.table(game.table_path)
                for name, actor, click, times in (
                    ("Next turn", None, next_turn, CLICKS),
                    ("A full attack of six swings", "Wyrm", full_attack, CLICKS // 2),
                    ("A fireball on six", "Ana", fireball, CLICKS // 2),
                ):
                    if actor:
                        until_the_turn_of(game, actor)
                    bare, ours = race(times, least, (*pages, click))
                    report(f"  {name}, click to table screen", spread(ours))
                    ratio = f"{p95(ours) / p95(bare):.1f} × at p95"
                    report("    the floor", f"{spread(bare)}: {ratio}")
            bytes_a_turn(game, size)


def bytes_a_turn(game, size):
    phone = game.phones[0]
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
