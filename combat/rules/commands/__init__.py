"""What commands are built from. Each command itself is declared in its package."""
