"""Who stands where in the order: surprise, initiative, ties, groups and timed events."""
