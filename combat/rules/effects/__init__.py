"""Conditions and spells on a combatant, their durations, and counters."""
