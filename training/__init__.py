"""Fits the weights that the local judge ships with. Not part of the installed package."""
