"""True numbers: what conditions, effects and wounds make of a stat block."""
