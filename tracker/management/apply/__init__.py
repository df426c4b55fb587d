"""The actions of the `apply` command. Each parses, calls one function and prints."""
