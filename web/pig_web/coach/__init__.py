"""The coach says what the next roll risks and gains, and ticks the better move."""
