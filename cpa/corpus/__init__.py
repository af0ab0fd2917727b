"""Concordance lines, their labels, and the corpora that they come from."""
