"""Runs the admin: the web server, its worker, the sign-in link and the demo."""
