"""The class game: everyone stands, one roll counts for all, and each pupil sits down to bank."""
