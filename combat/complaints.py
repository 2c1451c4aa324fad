"""Failures in words that name the cause, for the API and the sockets alike."""

import logging
import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import Error

logger = logging.getLogger(__name__)

MOST_PROBLEMS = 5
LONGEST_PROBLEM = 800
# The way to a problem also passes indexes, combatants' names and the branches of unions.
FIELD = re.compile("[a-z_]+")


def malformed(errors: Sequence[Mapping[str, Any]]) -> str:
    """What pydantic found wrong, each problem after the name of its field."""
    # A list whose items were all refused is also reported as empty.
    causes = [error for error in errors if error["type"] != "too_short"] or errors
    problems = dict.fromkeys(problem(error)[:LONGEST_PROBLEM] for error in causes)
    # A lone surrogate, quoted back, could not be sent.
    return " ".join(list(problems)[:MOST_PROBLEMS]).encode(errors="replace").decode()


def problem(error: Mapping[str, Any]) -> str:
    steps = [str(step) for step in reversed(error["loc"])]
    field = next(filter(FIELD.fullmatch, steps), "")
    match error["type"]:
        case "missing":
            return f"`{field}` is required." if field == steps[0] else f"`{field}` is incomplete."
        case "extra_forbidden":
            return f"There is no field `{steps[0]}` here."
        case "union_tag_not_found":
            return f"{tag_field(error)} is required."
        case "union_tag_invalid":
            tag, expected = error["ctx"]["tag"], error["ctx"]["expected_tags"]
            return f"{tag_field(error)} cannot be `{tag}` here. Choose from {expected}."
        case "too_short":
            message = f"Give at least {error['ctx']['min_length']}"
        case "too_long":
            message = f"Give at most {error['ctx']['max_length']:,}"
        case "dict_type" | "model_type" | "model_attributes_type":
            message = "Give a dictionary of fields"
        case _:
            message = error["msg"].removeprefix("Value error, ").removesuffix(".")
    return f"{field}: {message}." if field else f"{message}."


def tag_field(error: Mapping[str, Any]) -> str:
    """The field that says which kind of command or request this is."""
    return str(error["ctx"]["discriminator"]).replace("'", "`")


def unsaved(error: Error) -> str:
    logger.warning("A command could not be saved: %s", error)
    cause = str(error).partition("\n")[0]
    return f"That could not be saved ({cause}). The fight is as it was: try again."
