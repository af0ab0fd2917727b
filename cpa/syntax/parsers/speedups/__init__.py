"""A spaCy pipeline run faster, with the same annotations.

The speed-ups reach into spaCy, which may change. So each is used only where the pipeline has the
shape that it expects, and only if it annotates a few sentences as spaCy's own component does.
"""
