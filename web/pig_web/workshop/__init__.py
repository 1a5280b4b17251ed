"""The workshop, where rules and strategies are written and tried in the page.

Only main.py, catalogue.py, texts.py and menu.py are in the first download. The rest follows.
"""
