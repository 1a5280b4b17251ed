"""The prompt lists earlier games, each of which can be brought back or deleted."""
