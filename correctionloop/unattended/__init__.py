"""What runs with nobody watching. The hook imports these modules, so they use the standard library alone."""
