"""This device's wins and losses against each computer, and its best results alone."""
