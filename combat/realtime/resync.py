"""Once a second, checks every hub against the database. Channel layers lose messages silently."""

import asyncio

from combat.encounters import sql
from combat.realtime import tasks
from combat.realtime.hub import Hub, hubs
from combat.realtime.workers import reader

TICK_SECONDS = 1
# A message that is only on its way is no reason to read everything again.
GRACE_SECONDS = 0.3


def start() -> None:
    tasks.start(poll(), unless_running="poll")


async def poll() -> None:
    while hubs:
        await asyncio.sleep(TICK_SECONDS)
        tasks.start(check(), unless_running="check")
        for hub in hubs.values():
            if hub.presence.overdue:
                tasks.start(renew(hub), unless_running=(hub, "renew"))


async def check() -> None:
    watched = {hub: (hub.screens, hub.screens.versions) for hub in hubs.values() if hub.screens}
    encounters = [id for _, versions in watched.values() for id in versions]
    stored = await reader.run(sql.versions, encounters)
    await asyncio.sleep(GRACE_SECONDS)
    for hub, (screens, earlier) in watched.items():
        # A stored version below what was already shown means that a backup has been restored.
        in_step = bool(earlier) and all(
            (found := stored.get(id.hex))
            and found.changed_at == screens.campaign.changed_at
            and earlier[id] <= found.version <= now
            for id, now in screens.versions.items()
        )
        if hub.screens is screens and not in_step:
            tasks.start(hub.catch_up(), unless_running=(hub, "catch up"))


async def renew(hub: Hub) -> None:
    await hub.subscription.renew()
    await hub.announce()
    await hub.show_players()
