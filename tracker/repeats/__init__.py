"""What a person keeps saying, and what an agent keeps getting wrong: one card for each."""
