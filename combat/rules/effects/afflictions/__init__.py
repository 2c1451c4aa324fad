"""Poisons, diseases and curses."""
