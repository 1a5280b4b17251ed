"""The chances to win, and what uses them: the coach, the review and the best computer."""
