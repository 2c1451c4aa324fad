"""Whole numbers and distances within their limits, for commands, stats and sheets."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from combat.rules.model import limits


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Give a number, not true or false.")
    return value


_Whole = BeforeValidator(_not_a_switch)

Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), _Whole]
Natural = Annotated[int, Field(ge=0, le=limits.NUMBER), _Whole]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER), _Whole]
Feet = Annotated[float, Field(ge=0, le=limits.NUMBER, allow_inf_nan=False), _Whole]
Face = Annotated[int, Field(ge=1, le=20), _Whole]
