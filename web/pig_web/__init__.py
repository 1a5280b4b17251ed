"""The Python that runs in the page. Start with `controller.py`, and then `wiring.py`."""
