"""Plumbing that every layer shares. Imports no Django."""
