"""Step 1: ask the rule set what each roll and each hold does."""
