"""Failures in words that name the cause, for the API and the sockets alike."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from django.db import Error

logger = logging.getLogger(__name__)

MOST_PROBLEMS = 5
LONGEST_PROBLEM = 600


def malformed(errors: Iterable[Mapping[str, Any]]) -> str:
    """What pydantic found wrong, each problem after the name of its field."""
    problems = dict.fromkeys(problem(error)[:LONGEST_PROBLEM] for error in errors)
    # A lone surrogate, quoted back, could not be sent.
    return " ".join(list(problems)[:MOST_PROBLEMS]).encode(errors="replace").decode()


def problem(error: Mapping[str, Any]) -> str:
    field = next((part for part in reversed(error["loc"]) if isinstance(part, str)), "")
    match error["type"]:
        case "missing":
            return f"`{field}` is required."
        case "extra_forbidden":
            return f"There is no field `{field}` here."
        case "union_tag_not_found":
            return f"{tag_field(error)} is required."
        case "union_tag_invalid":
            return f"There is no {tag_field(error)} called `{error['ctx']['tag']}`."
    message: str = error["msg"].removeprefix("Value error, ").removesuffix(".")
    return f"{field}: {message}." if field else f"{message}."


def tag_field(error: Mapping[str, Any]) -> str:
    """The field that says which kind of command or request this is."""
    return str(error["ctx"]["discriminator"]).replace("'", "`")


def unsaved(error: Error) -> str:
    logger.warning("A command could not be saved: %s", error)
    cause = str(error).partition("\n")[0]
    return f"That could not be saved ({cause}). The fight is as it was: try again."
