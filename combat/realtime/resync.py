"""Once a second, checks every hub against the database. Channel layers lose messages silently."""

import asyncio
from datetime import datetime
from uuid import UUID

from combat.models import Campaign, Encounter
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
    changed_at, versions = await reader.run(stored, list(hubs), encounters)
    await asyncio.sleep(GRACE_SECONDS)
    for hub, (screens, earlier) in watched.items():
        # A stored version below what was already shown means that a backup has been restored.
        in_step = changed_at.get(hub.campaign_id) == screens.campaign.changed_at and all(
            earlier[id] <= versions.get(id, -1) <= now for id, now in screens.versions.items()
        )
        if hub.screens is screens and not in_step:
            tasks.start(hub.catch_up(), unless_running=(hub, "catch up"))


def stored(
    campaigns: list[UUID], encounters: list[UUID]
) -> tuple[dict[UUID, datetime], dict[UUID, int]]:
    return (
        dict(Campaign.objects.filter(id__in=campaigns).values_list("id", "changed_at")),
        dict(Encounter.objects.filter(id__in=encounters).values_list("id", "version")),
    )


async def renew(hub: Hub) -> None:
    await hub.subscription.renew()
    await hub.announce()
    await hub.show_players()
