"""Word forms, spellings and closed word lists: all that needs no parser."""
