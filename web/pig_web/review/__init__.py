"""After a game, the verdict says how well it was played, and the review shows why."""
