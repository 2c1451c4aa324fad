"""Commands about the board. A square is `[across, down]`, from `[0, 0]` at the top left."""

from typing import Annotated, Literal

from pydantic import Field

from .. import limits
from .fields import AboutOne, BaseCommand

Coordinate = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Square = tuple[Coordinate, Coordinate]
Side = Annotated[int, Field(ge=6, le=limits.BOARD)]


class Board(BaseCommand):
    """Switch the board on or off, or change its size. An empty board lines everyone up."""

    type: Literal["board"] = "board"
    on: bool = True
    width: Side = 20
    height: Side = 16


class PlaceToken(AboutOne):
    """Put a token on a square, with no action and nothing provoked."""

    type: Literal["place"] = "place"
    at: Square | None = None
    """Its top left square. Without one, the token is taken off the board."""


class Walk(AboutOne):
    """Move a token in its own turn. It logs the action, provokes, and can set off a watch."""

    type: Literal["walk"] = "walk"
    to: Annotated[tuple[Square, ...], Field(min_length=1, max_length=limits.ROUTE)]
    """The corners of its way, and last where it ends."""
    step: bool = True
    """One square is a 5-foot step, where the turn allows one."""
