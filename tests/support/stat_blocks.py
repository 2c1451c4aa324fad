"""Stat blocks made to order."""

from tests.rules.duel import block

# One-sided dice make each hit's damage known.
DRAKE = block("bite +5 (1d1+5), 2 claws +5 (1d1+2)", "Feats Power Attack")
BARBARIAN = block(
    "greataxe +8/+3 (1d1+3/×3)",
    "Special Attacks rage (14 rounds/day)\nFeats Power Attack",
    "Human barbarian 6\nN Medium humanoid (human)",
)
