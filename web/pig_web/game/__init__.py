"""The game itself: the prompt, the four steps, and drawing the table. Start at flow.py."""
