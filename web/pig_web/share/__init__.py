"""The Share button passes on a result, with a link to the same game."""
