"""Sentences that take some working out: what a move did, how a game ends, why a move is better."""
