"""A sheet in which names are corrected, or a computer takes over, in mid-game."""
