"""The corpus, ledgers and spreadsheets that `export` writes."""
