"""The table: the Python that runs in the page. `main.py` wires it together."""
