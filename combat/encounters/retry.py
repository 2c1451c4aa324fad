"""Finishing a command when the connection to PostgreSQL breaks, perhaps in the middle of COMMIT."""

from collections.abc import Callable
from typing import TypeVar
from uuid import uuid4

from django.db import InterfaceError, OperationalError, connection, transaction

from combat.error_messages import CommitUnconfirmed
from combat.rules.commands.base import Command

T = TypeVar("T")


def atomic_with_retry(carry_out: Callable[[Command], T], command: Command) -> T:
    """Tries twice under one key, so the second try finds the first if that was committed."""
    if connection.vendor == "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            return carry_out(command)

    command = command.model_copy(update={"key": command.key or uuid4().hex})
    tries_left, reached_commit = 2, False
    while True:
        try:
            with transaction.atomic():
                result = carry_out(command)
                reached_commit = True
            return result
        except (InterfaceError, OperationalError) as error:
            connection.close()
            tries_left -= 1
            if tries_left:
                continue
            if reached_commit:
                raise CommitUnconfirmed(str(error)) from error
            raise
