"""Patterns from lines: drafts of new patterns, and changes to those that an entry has.

docs/drafts.md tells it in full. The steps of a draft, which `drafts` runs:

    grouping        lines that could be one pattern
    slot_choices    the slots that a group could have, with `slot_contents` and `slot_types`
    wordings        the search among those for the best `outlines`, which `dialects` writes down
    joining         groups that no wording tells apart become one
    repeats         a draft that the entry has already is dropped
    definitions     the nearest of WordNet's and PropBank's, which `implicatures` rewords
    reading_back    the matcher's check of all the drafts together, for which `trial` matches them

`gaps` does this for the lines that an entry does not explain. `suggestions` joins the gaps with the
changes from `splits_and_merges` and `slot_changes`.
"""
