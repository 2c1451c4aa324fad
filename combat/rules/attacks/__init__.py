"""Attacks and manoeuvres: declaring them, judging each swing, and what a hit does."""
