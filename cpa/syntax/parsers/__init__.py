"""Where trees come from: spaCy pipelines, and the parses that records and treebanks carry."""
