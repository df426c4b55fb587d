"""A correction's life: from a finding to an issue, the inbox or the side, and a person's decisions on it."""
