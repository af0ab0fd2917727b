"""Holding patterns against clauses, with no labels."""
