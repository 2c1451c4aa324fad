"""The Pathfinder Reference Document: downloading it, and its spells, feats and rules."""
