"""The default models' names, here so that `cpa --help` can show them without loading anything."""

FAST_PARSER = "en_core_web_md"  # for passes over a corpus
ACCURATE_PARSER = "en_core_web_trf"
DEFAULT_PARSER = ACCURATE_PARSER  # wherever lines are analysed
DEFAULT_ENCODER = "FacebookAI/roberta-base"
DEFINITION_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"  # for definitions in the sense space
SKETCH_SAMPLE = 5_000  # the most hits that a sketch parses, unless it is told otherwise
