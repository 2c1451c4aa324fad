"""Tells every process's hub what has been committed. A lost message costs a resync, never data."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from uuid import UUID

from asgiref.sync import SyncToAsync, async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction
from django.utils import timezone
from redis import RedisError

from combat.models import Campaign

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 0.5


@asynccontextmanager
async def best_effort() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield
    except (OSError, RedisError) as error:
        logger.warning("Redis does not answer; screens follow the database instead: %r", error)


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found is not None
    return found


def group(campaign_id: UUID) -> str:
    return f"campaign.{campaign_id.hex}"


async def send(campaign_id: UUID, message: dict[str, Any]) -> None:
    async with best_effort():
        await layer().group_send(group(campaign_id), message)


def after_commit(campaign_id: UUID, message: dict[str, Any]) -> None:
    transaction.on_commit(partial(post, campaign_id, message))


def post(campaign_id: UUID, message: dict[str, Any]) -> None:
    """Leave the sending to the server's loop. Waiting for it would hold up the next command, and
    would hang this thread for good if the server were stopping."""
    if loop := getattr(SyncToAsync.threadlocal, "main_event_loop", None):
        asyncio.run_coroutine_threadsafe(send(campaign_id, message), loop)
    else:  # A management command.
        async_to_sync(send)(campaign_id, message)


def campaign_changed(campaign_id: UUID) -> None:
    """Have every screen redrawn from the database, and those with no right to it cut off."""
    Campaign.objects.filter(id=campaign_id).update(changed_at=timezone.now())
    after_commit(campaign_id, {"type": "reload"})


class Subscription:
    """A hub's place in its campaign's group."""

    def __init__(self, campaign_id: UUID) -> None:
        self.group = group(campaign_id)
        self.channel: str | None = None

    async def renew(self) -> None:
        """Join the group, or make sure of it after Redis was away."""
        async with best_effort():
            self.channel = self.channel or await layer().new_channel()
            await layer().group_add(self.group, self.channel)

    async def receive(self) -> dict[str, Any]:
        while self.channel is None:
            await self.renew()
            if self.channel is None:
                await asyncio.sleep(PATIENCE_SECONDS)
        return await layer().receive(self.channel)

    async def close(self) -> None:
        if self.channel:
            async with best_effort():
                await layer().group_discard(self.group, self.channel)
