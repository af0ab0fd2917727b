"""Subcategorization frames, and lexicons of them.

A clause is reduced to its shape (`shapes`, with `selection` for its prepositional phrases), and
`rules` gives the shape a frame number. `counting` adds up the frames of a corpus in a `lexicon`,
which can then be merged with others, filtered, and shown verb by verb as a `profile`. While counting it
can draw a sample of uses (`sampling`), from which `encoding` gives each verb its `use_groups`.
"""
