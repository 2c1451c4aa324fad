"""The grid, its tokens, threatened squares and flanking."""
