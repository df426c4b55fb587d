"""One module for each way to reach a model. Each makes a single call and names what went wrong."""
