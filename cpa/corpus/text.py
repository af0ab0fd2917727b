from cpa.corpus.normalising import normalise as normalise  # FORWARD
