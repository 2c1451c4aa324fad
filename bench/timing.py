"""Measuring and reporting."""

import statistics
import time
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from tests.support.server import Server


def p95(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def spread(samples):
    return f"p50 {statistics.median(samples):.1f} ms, p95 {p95(samples):.1f} ms"


def report(name, figure):
    print(f"  {name:<62} {figure}", flush=True)


def timed(work, times=40, after=lambda: None):
    """Milliseconds for each of several calls, after one to warm up."""
    work()
    after()
    samples = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        samples.append((time.perf_counter() - began) * 1000)
        after()
    return samples


@contextmanager
def running(kind=Server, **options):
    with TemporaryDirectory() as folder, kind(folder, **options) as server:
        yield server
