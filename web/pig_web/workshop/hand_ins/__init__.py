"""A class's work, as a list of hand-ins that are each ranked by themselves. Start at flow.py."""
