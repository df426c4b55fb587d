"""Is this message a lasting correction? A local judge and a model's, behind `types.Judge`. Imports no Django."""
