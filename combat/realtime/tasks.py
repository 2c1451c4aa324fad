"""Work that runs in the background of the server's loop."""

import asyncio
import logging
from collections.abc import Coroutine, Hashable
from functools import partial
from typing import Any

from django.db import Error

logger = logging.getLogger(__name__)

# The loop itself holds its tasks only weakly.
running: dict[Hashable, asyncio.Task[None]] = {}


def start(work: Coroutine[Any, Any, None], unless_running: Hashable = None) -> None:
    """A task with a name is skipped while its last run lasts, so a slow one never piles up."""
    name = unless_running or id(work)
    if name in running and not running[name].done():
        work.close()
        return
    running[name] = asyncio.create_task(work)
    running[name].add_done_callback(partial(finished, name))


def finished(name: Hashable, task: asyncio.Task[None]) -> None:
    if running.get(name) is task:
        del running[name]
    error = None if task.cancelled() else task.exception()
    if isinstance(error, Error):
        logger.warning("The database does not answer: %s", error)
    elif error:
        logger.error("A screen may be behind until the next resync.", exc_info=error)
