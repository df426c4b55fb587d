"""What a language model is asked while drafting and proving, and how its replies are checked. Imports no Django."""
