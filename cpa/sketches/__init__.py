"""Word sketches, and searches for the uses that have some shape.

The package is not called `sketch`, which would hide the function of that name. It holds:

    fillers         what each relation of one clause holds
    names           the names that the tagger misses at the start of a sentence
    building        the sketch of some lines: `sketch_of`
    scores          logDice, and the frequencies that it needs
    lexical_sets    the semantic type under which each collocate is grouped
    contrasts       two verbs' collocates side by side
    results         `Sketch` and its parts
    storage         a finished sketch in the cache
    corpus_clauses  the clauses of a corpus's candidates, through the cache
    queries         what a search asks of a clause's words
    pattern_tests   what a search asks of its pattern
"""
