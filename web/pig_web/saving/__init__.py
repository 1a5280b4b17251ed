"""What this device keeps: the current game, earlier games, the settings and the record."""
