"""The code that runs in the Web Worker. browser/worker.py is the page's end of it."""
