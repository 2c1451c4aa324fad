"""The game itself: a pure library with no Django, I/O, clock or global random.

`engine.apply` is the way in. Each folder is a chapter of the game, and imports only earlier ones.
"""
