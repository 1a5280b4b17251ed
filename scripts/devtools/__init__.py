"""What the tests and benchmarks share. None of it is installed."""
