"""Today's game: everyone has the same dice on one date, and one try."""
