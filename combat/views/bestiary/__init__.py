"""The pages of the bestiary and the encounter builder."""
