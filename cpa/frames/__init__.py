"""Subcategorization frames, and lexicons of them."""
