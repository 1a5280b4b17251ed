"""Step 4: answer questions: the chances in a position, and how two players fare."""
