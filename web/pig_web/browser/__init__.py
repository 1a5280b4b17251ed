"""All that is not Pig: storage, the clock, the address, the worker and a few DOM helpers."""
