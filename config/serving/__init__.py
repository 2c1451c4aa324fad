"""The process that serves: daphne, its limits, and what the terminal shows."""
