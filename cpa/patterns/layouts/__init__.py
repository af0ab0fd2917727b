"""One module per layout of entry file; each has `read`, which returns the patterns as text."""
