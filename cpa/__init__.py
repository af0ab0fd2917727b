"""Corpus Pattern Analysis."""
