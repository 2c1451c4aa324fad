"""Timings of the real server on loopback. `python -m bench [PART…]` prints them."""
