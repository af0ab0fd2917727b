"""The named features of a clause, from which the classifiers learn."""
