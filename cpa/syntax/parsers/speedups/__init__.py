"""A spaCy pipeline run faster, with the same annotations.

Each speed-up is a class that replaces one or two of spaCy's components, and uses their weights or
rules. The speed-ups reach into spaCy, which may change. So each is used only where `fits` finds the
shape that it expects, and only if it annotates a few sentences as spaCy's own component does.
"""
