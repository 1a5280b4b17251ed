"""Reading the odds, with only the standard library. `pig_core.solver` fills the tables."""
