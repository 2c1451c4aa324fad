"""Moving a token on the board."""
