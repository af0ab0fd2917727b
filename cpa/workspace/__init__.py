"""Finding and writing the entries, lines, labels and models of a workspace."""
