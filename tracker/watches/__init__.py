"""Did the rule hold? Predicates run over real conversations, and what their record closes and reopens."""
