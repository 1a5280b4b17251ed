"""Step 3: fill a table with the chance to win between turns, for every pair of scores."""
