"""The game itself: a pure library with no Django, I/O, clock or global random.

`engine.apply` is the way in. Each package is one subject, and imports only earlier ones.
"""
