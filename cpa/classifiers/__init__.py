"""The classifiers that learn patterns from labelled lines, and their evaluation."""
