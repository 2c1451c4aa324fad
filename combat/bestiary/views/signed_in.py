from typing import cast

from django.http import HttpRequest


def gm_id(request: HttpRequest) -> int:
    """The GM's id, in a view that requires signing in."""
    return cast(int, request.user.pk)
