"""This package reads the chances that `pig_core.solver` has worked out, and explains them.

It needs only the standard library, so the page can use it without numpy. Start at solution.py.
"""
