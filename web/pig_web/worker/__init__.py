"""What runs off the page's thread, in a second Python. browser/worker.py is the page's end."""
