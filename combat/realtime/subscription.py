"""A hub's subscription to its campaign's group on the channel layer."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any
from uuid import UUID

from combat.broadcast import Message, best_effort, group, layer
from combat.realtime import tasks


class Subscription:
    def __init__(
        self, campaign_id: UUID, hear: Callable[[Message], Coroutine[Any, Any, None]]
    ) -> None:
        self.group, self.hear = group(campaign_id), hear
        self.channel = ""
        self.listener: asyncio.Task[None] | None = None
        self.closed = False
        self.lock = asyncio.Lock()

    async def renew(self) -> None:
        """Join the group, or make sure of it after Redis was away."""
        async with self.lock, best_effort():
            if self.closed:
                return
            if not self.channel:
                self.channel = await layer().new_channel()
                self.listener = asyncio.create_task(self.listen())
            await layer().group_add(self.group, self.channel)

    async def listen(self) -> None:
        # It waits for nothing else: a layer frees a channel only when `receive` is cancelled.
        while True:
            tasks.start(self.hear(await layer().receive(self.channel)))

    async def close(self) -> None:
        async with self.lock:
            self.closed = True
            if self.listener:
                async with best_effort():
                    await layer().group_discard(self.group, self.channel)
                self.listener.cancel()
