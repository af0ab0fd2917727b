"""What a written pattern means: from its nodes to its flags, its verb and its slots.

1. `flags` takes out the flags and notes, wherever they stand.
2. `verb` finds the verb, and so what stands before it and after it.
3. `slots` cuts each side into slots.
4. `options` reads the alternatives inside each slot, and `clause_options` those that are clauses.
5. `functions` decides which slot is the subject, the object, a particle and so on.

`keywords` and `clauses` know the notation's own words, and `prepositions` joins a preposition to
what it governs. `unread` reports any notation that is left over.
A new kind of filler belongs in `OptionReader.read_phrase`, and must be written by `formatting`.
"""
