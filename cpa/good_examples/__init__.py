"""Choosing the lines that make good examples, for coverage, drafts and the dictionary alike."""
