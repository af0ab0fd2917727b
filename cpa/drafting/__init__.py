"""Patterns from lines: drafts of new patterns, and changes to those that an entry has.

Lines are grouped (`grouping`), each group is outlined (`outlines`) with the types or words of each
slot (`slot_contents`, `slot_types`), and the outline is written down (`dialects`) as a draft
(`drafts`). `gaps` does this for the lines that an entry does not explain. `suggestions` joins the
gaps with the changes from `splits_and_merges` and `slot_changes`.
"""
