"""Tells every process's hub what has been committed. A lost message costs a resync, never data.

This process's hub is told directly, and the others through the channel layer, if there is Redis.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from combat.models import Campaign

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 0.5

Message = Mapping[str, Any]


class Listener(NamedTuple):
    id: str
    tell: Callable[[Message], object]  # from any thread


listeners: dict[UUID, Listener] = {}

# Set by the `sixseconds` server. Tests, scripts and `runserver` do without.
server_loop: asyncio.AbstractEventLoop | None = None


@asynccontextmanager
async def best_effort() -> AsyncIterator[None]:
    from redis import RedisError  # It takes 7 MB, and most servers have no Redis.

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


async def publish(campaign_id: UUID, message: Message) -> None:
    if settings.REDIS_URL:
        async with best_effort():
            await layer().group_send(group(campaign_id), dict(message))


def after_commit(campaign_id: UUID, message: Message) -> None:
    transaction.on_commit(partial(post, campaign_id, message))


def post(campaign_id: UUID, message: Message) -> None:
    if listener := listeners.get(campaign_id):
        listener.tell(message)
        message = {**message, "told": listener.id}
    if not settings.REDIS_URL:
        return
    # Waiting for it would hold up the next command, and hang this thread if the server stopped.
    if server_loop:
        asyncio.run_coroutine_threadsafe(publish(campaign_id, message), server_loop)
    else:
        async_to_sync(publish)(campaign_id, message)


def campaign_changed(campaign_id: UUID) -> None:
    """Have every screen redrawn from the database, and those with no right to it cut off."""
    Campaign.objects.filter(id=campaign_id).update(changed_at=timezone.now())
    after_commit(campaign_id, {"type": "reload"})


def gm_changed(gm_id: int | None) -> None:
    """The same for every campaign of a GM's, since they share a bestiary and a sign-in."""
    for campaign_id in Campaign.objects.filter(owner=gm_id).values_list("id", flat=True):
        campaign_changed(campaign_id)
