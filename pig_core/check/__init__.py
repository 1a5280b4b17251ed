"""Try someone's rule or strategy, and word its mistake. The build and the page share this."""
