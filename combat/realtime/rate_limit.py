"""How much one socket may send. A key held down stays well inside it."""

import time

BURST = 200
PER_SECOND = 100


class RateLimit:
    message = f"Too many requests: a screen may send {PER_SECOND} a second."

    def __init__(self) -> None:
        self.left = float(BURST)
        self.counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self.left = min(BURST, self.left + (now - self.counted_at) * PER_SECOND)
        self.counted_at = now
        if self.left < 1:
            return False
        self.left -= 1
        return True
