"""Finding, converting and running the transformers of the parser and the encoder."""
