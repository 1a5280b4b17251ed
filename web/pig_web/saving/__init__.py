"""Saving: the format of a save, the games on this device, other tabs, and the settings."""
