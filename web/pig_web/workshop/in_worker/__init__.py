"""The half of the workshop that runs in the worker, where a text is checked and solved."""
