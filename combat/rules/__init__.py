"""The game itself: a pure library with no Django, I/O, clock or global random."""
