"""Holding patterns against clauses, with no training."""
