"""The chances to win, which the best computer, the coach and the review all use."""
