"""Failure shapes that recur across repositories, and the change contracts that answer them."""
