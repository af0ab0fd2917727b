"""A line's form against a pattern's: the signs that each slot yields, and the score that they make.

`scorer` adds up the signs. It gets them from `verb_forms` for the verb, and from `slots` for each
slot. The other modules each test one kind of slot, or one side of a noun phrase.
"""
