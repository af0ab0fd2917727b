"""Classifying and clustering whole verbs by their frames."""
