"""A short text carries the history, the record and the bests to another device."""
