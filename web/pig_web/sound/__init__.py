"""The Sound button, and the few short sounds that it switches on."""
