"""GitHub's REST API, through the user's own `gh` and its sign-in. Imports no Django."""
