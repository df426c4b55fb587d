"""Find, parse and edit the files that hold an agent's rules. Imports no Django."""
