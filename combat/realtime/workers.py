"""Threads that keep their database connection, for the work behind sockets.

Opening a connection costs more than a command does. Reads have a thread of their own, so that a
crowd of phones reconnecting holds up no turn.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")


class Worker:
    def __init__(self, name: str, *, read_only: bool = False) -> None:
        self.read_only = read_only
        self.thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def guarded() -> T:
            try:
                return job(*args, **kwargs)
            except Error:
                connection.close()  # It may be broken; the next query opens a fresh one.
                if not self.read_only:
                    raise
            return job(*args, **kwargs)

        return await asyncio.get_running_loop().run_in_executor(self.thread, guarded)


writer = Worker("writer")
reader = Worker("reader", read_only=True)
