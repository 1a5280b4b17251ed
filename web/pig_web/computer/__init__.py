"""Computers take their turns, and a person who beats one is offered the next."""
