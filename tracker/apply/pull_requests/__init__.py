"""A GO that goes through review: a branch, perhaps a pull request, and the change's way back to the checkout."""
