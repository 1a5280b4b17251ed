"""Step 2: draw all that can happen in one turn, as a graph."""
