"""The game's DOM code: controls.py hears clicks and keys, and the rest draws the table."""
