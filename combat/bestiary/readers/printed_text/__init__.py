"""Stat blocks as text, pasted from a site, a PDF or a character builder."""
