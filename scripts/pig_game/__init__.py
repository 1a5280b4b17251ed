"""The `pig-game` command. It is the public part: the modules here may change."""
