"""Spells, breath weapons and daily uses: what can be cast, casting it, and what it does."""
