from cpa.corpus.texts.prose import passages_of_document as in_document  # noqa  # FORWARD
