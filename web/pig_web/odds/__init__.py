"""The odds of a turn. It is a download of its own, loaded only when it is opened."""
