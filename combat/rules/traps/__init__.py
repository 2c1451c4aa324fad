"""Traps and haunts."""
