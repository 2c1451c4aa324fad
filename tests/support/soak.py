"""Random tests are seeded and quick, and long under `make soak`."""

import os

import pytest
from hypothesis import HealthCheck, settings

SOAK = bool(os.environ.get("SOAK"))
skip_unless_soak = pytest.mark.skipif(not SOAK, reason="only in `make soak`")


def batches(count, in_a_soak):
    """Ranges of `count` seeds: one, or in a soak enough for `in_a_soak`, to share among workers."""
    total = in_a_soak if SOAK else count
    return [range(first, min(first + count, total)) for first in range(0, total, count)]


def seeded(examples, in_a_soak, **more):
    return settings(
        max_examples=in_a_soak if SOAK else examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        **more,
    )
