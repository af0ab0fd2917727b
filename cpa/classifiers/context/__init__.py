"""The default model, `context`, which reads a line's vectors, words and fit to the entry."""
