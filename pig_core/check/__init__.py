"""The check finds mistakes in someone's rules or strategies, and words them for a beginner.

The build and the workshop both run it. Start at checker.py.
"""
