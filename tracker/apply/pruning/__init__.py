"""A shorter file, as steps that each give their evidence and can be dropped alone."""
