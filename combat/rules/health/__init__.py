"""Hit points: damage, defences, healing and dying."""
