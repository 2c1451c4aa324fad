"""Failures in words that name the cause, for the API and the sockets alike."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.db import Error, OperationalError

from combat.rules.model.stats import PlainStats

logger = logging.getLogger(__name__)

MOST_PROBLEMS = 5
LONGEST_PROBLEM = 800
# An error's location also holds indexes, combatants' names and the branches of unions.
FIELD = re.compile("[a-z_]+")


# How the screens' forms label the fields whose names are not words.
LABELS = {
    **{name: stat.title for name, stat in PlainStats.model_fields.items() if stat.title},
    "cr": "CR", "dc": "DC", "dr": "DR", "hp": "Hit points", "count": "Number",
    "maximum": "How many", "value": "How many", "public_name": "The name that players know",
    "arrives": "The round of arrival", "width": "Squares across", "height": "Squares down",
    "types": "Damage type", "bonuses": "Bonus", "resistances": "Resistance", "who": "Combatants",
    "commands": "Combatants", "entry": "Damage or healing", "recharge": "Rounds to refill",
}  # fmt: skip
# What a screen says for a field that was left out: by the field that holds it, or by its own name.
MISSING = {
    "bonuses": "A bonus needs an amount, and what it applies to.",
    "dr": "Give the amount of the damage reduction.",
    "resistances": "A resistance needs an energy and an amount.",
    "watch": "Pick what the readied action watches for.",
    "who": "Pick at least one combatant.",
    "target": "Pick a target.",
    "name": "Give it a name.",
    "entry": "Type the damage, or + and the healing.",
}
# The commands' own checks name fields in backticks. These are their words for a screen.
COMBINATIONS = {
    ("name", "preset"): "Pick a condition or a spell, or type a name.",
    ("master",): "Pick who summons it, under “Acts with”.",
    ("master", "arrives"): "It can act with someone or arrive in a later round, but not both.",
    ("rounds", "count"): "Say when it happens: in so many rounds, on a count, or both.",
    ("who", "side"): MISSING["who"],
    ("who",): "Pick who makes the check.",
}
BAD_VALUES = {
    "int_parsing": "Give a whole number",
    "int_parsing_size": "That number is too large",
    "int_from_float": "Give a whole number",
    "float_parsing": "Give a number",
    "finite_number": "Give a number",
    "greater_than_equal": "Give {ge:,} or more",
    "less_than_equal": "Give {le:,} or less",
    "string_too_short": "It cannot be blank",
    "string_too_long": "Use at most {max_length:,} characters",
    "too_short": "Give at least {min_length}",
    "too_long": "Give at most {max_length:,}",
    "literal_error": "Choose {expected}",
}
TOTALS = ("perception", "stealth", "dc", "totals")
QUOTED_FIELD = re.compile("`([a-z_]+)`")

Errors = Sequence[Mapping[str, Any]]


def malformed(errors: Errors) -> str:
    """What pydantic found wrong, for a program's author: with the API's names for the fields."""
    return summary(errors, problem)


def for_screens(errors: Errors) -> str:
    """The same for someone who has filled in a form, and has never seen those names."""
    return summary(errors, screen_problem)


def screen_problem(error: Mapping[str, Any]) -> str:
    path = [step for step in reversed(error["loc"]) if FIELD.fullmatch(str(step))]
    if error["type"] == "missing" and path:
        known = (MISSING[field] for field in MISSING if field in path)
        return next(known, f"{label(path[0])} cannot be blank.")
    if error["type"] == "value_error":
        message = error["msg"].removeprefix("Value error, ")
        if fields := tuple(QUOTED_FIELD.findall(message)):
            unquoted = QUOTED_FIELD.sub(lambda field: label(field[1]).lower(), message)
            return COMBINATIONS.get(fields, unquoted)
    else:
        message = BAD_VALUES.get(error["type"], "That cannot be used here")
        message = message.format(**error.get("ctx", {}))
    message = f"{message.removesuffix('.')}."
    # In a list of totals by combatant, the innermost step is an id.
    field = next((step for step in path if step in TOTALS), path[0] if path else "")
    # A check of the command as a whole is given all its fields, and is about no one of them.
    whole = not field or isinstance(error.get("input"), dict)
    return message if whole else f"{label(field)}: {message}"


def label(field: str) -> str:
    return LABELS.get(field, field.replace("_", " ").capitalize())


def summary(errors: Errors, problem: Callable[[Mapping[str, Any]], str]) -> str:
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


class CommitUnconfirmed(OperationalError):
    """The database went away during a commit, and has not come back to say how that ended."""


def unsaved(error: Error) -> str:
    logger.warning("A command could not be saved: %s", error)
    if isinstance(error, CommitUnconfirmed):
        return (
            "The database stopped answering just as that was being saved. When it is back, "
            "see whether it happened before you try again."
        )
    cause = str(error).partition("\n")[0]
    return f"That could not be saved ({cause}). The fight is as it was: try again."
