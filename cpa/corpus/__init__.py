"""Concordance lines, their labels, and the corpora that they come from.

A concordance file is read by `concordances`, as one `Hit` for each row, and `targets` makes each
hit a `Line`. A corpus file is read by `texts`, as `Passage`s, which `sentences` cuts up. Then
`candidates` finds the forms of verbs in them, and `sampling` draws lines from those. For a
word sketch, `word_counts` counts the corpus's words, and `surveys` keeps a pass in the cache.
"""
