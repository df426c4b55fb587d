"""Changes skill and memory files without disturbing a byte that the change does not concern. Imports no Django."""
