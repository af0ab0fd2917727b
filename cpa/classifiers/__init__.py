"""Feature selection, classifiers and their evaluation."""
