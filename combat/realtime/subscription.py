"""How a hub hears of its campaign: from this process directly, and from others through Redis."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings

from combat.broadcast import Listener, Message, best_effort, group, layer, listeners
from combat.realtime import tasks


class Subscription:
    def __init__(
        self, campaign_id: UUID, hear: Callable[[Message], Coroutine[Any, Any, None]]
    ) -> None:
        self.campaign_id, self.hear = campaign_id, hear
        self.id = uuid4().hex
        self.channel = ""
        self.receiver: asyncio.Task[None] | None = None
        self.closed = False
        self.lock = asyncio.Lock()
        self.loop = asyncio.get_running_loop()
        listeners[campaign_id] = Listener(self.id, self.tell)

    def tell(self, message: Message) -> None:
        # In a context of its own: the sender's belongs to a request, which may be over by then.
        self.loop.call_soon_threadsafe(self.take, message, context=Context())

    def take(self, message: Message) -> None:
        tasks.start(self.hear(message))

    async def renew(self) -> None:
        """Join the campaign's group, or make sure of it after Redis was away."""
        if not settings.REDIS_URL:
            return
        async with self.lock, best_effort():
            if self.closed:
                return
            if not self.channel:
                self.channel = await layer().new_channel()
                self.receiver = asyncio.create_task(self.receive())
            await layer().group_add(group(self.campaign_id), self.channel)

    async def receive(self) -> None:
        # It waits for nothing else: a layer frees a channel only when `receive` is cancelled.
        while True:
            message = await layer().receive(self.channel)
            if message.get("told") != self.id:
                self.take(message)

    async def close(self) -> None:
        del listeners[self.campaign_id]
        async with self.lock:
            self.closed = True
            if self.receiver:
                async with best_effort():
                    await layer().group_discard(group(self.campaign_id), self.channel)
                self.receiver.cancel()
