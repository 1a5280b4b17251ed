"""Approximate chances, for games that are too large or too unusual to solve."""
