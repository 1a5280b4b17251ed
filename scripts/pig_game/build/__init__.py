"""The site builder. `site.py` puts the parts together."""
