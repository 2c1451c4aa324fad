"""Tells every process's hub what has been committed. A lost message costs a resync, never data."""

import asyncio
import logging
from functools import partial
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1


def group(campaign_id: UUID) -> str:
    return f"campaign.{campaign_id.hex}"


async def send(campaign_id: UUID, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await layer.group_send(group(campaign_id), message)
    except (OSError, RedisError) as error:
        logger.warning("A push was not sent; screens will catch up by themselves: %r", error)


def after_commit(campaign_id: UUID, message: dict[str, Any]) -> None:
    transaction.on_commit(partial(async_to_sync(send), campaign_id, message))


def campaign_changed(campaign_id: UUID) -> None:
    """Have every screen redrawn from the database, and those with no right to it cut off."""
    after_commit(campaign_id, {"type": "reload"})
