"""Which players are connected, on this process or on any other."""

import time
from uuid import UUID, uuid4

from combat.broadcast import Message

ANNOUNCE_SECONDS = 10
FORGET_SECONDS = 25


class Presence:
    def __init__(self) -> None:
        self.id = uuid4().hex
        self.here: frozenset[UUID] = frozenset()
        self.elsewhere: dict[str, tuple[float, frozenset[UUID]]] = {}
        self.announced_at = 0.0

    @property
    def connected(self) -> frozenset[UUID]:
        # A process that was killed never announces that its players have gone.
        recent = time.monotonic() - FORGET_SECONDS
        self.elsewhere = {hub: seen for hub, seen in self.elsewhere.items() if seen[0] > recent}
        return self.here.union(*(players for _, players in self.elsewhere.values()))

    @property
    def overdue(self) -> bool:
        return time.monotonic() - self.announced_at > ANNOUNCE_SECONDS

    def announcement(self) -> Message:
        self.announced_at = time.monotonic()
        return {"type": "presence", "hub": self.id, "players": [id.hex for id in self.here]}

    def hear(self, message: Message) -> bool:
        """Note another hub's players. True if that hub is new, and so has yet to hear ours."""
        if message["hub"] == self.id:
            return False
        is_new = message["hub"] not in self.elsewhere
        self.elsewhere[message["hub"]] = time.monotonic(), frozenset(map(UUID, message["players"]))
        return is_new
