"""The default models' names, here so that `cpa --help` can show them without loading anything."""

FAST_PARSER = "en_core_web_md"  # for passes over a corpus
DEFAULT_PARSER = FAST_PARSER  # wherever lines are analysed
DEFAULT_ENCODER = "FacebookAI/roberta-base"
