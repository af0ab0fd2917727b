"""Words and their meanings: inflection, word lists, and the semantic types of nouns."""
