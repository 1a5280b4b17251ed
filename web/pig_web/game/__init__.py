"""Playing at the table: what starts a game, who moves when, and what is passed on."""
