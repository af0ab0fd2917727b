"""Named features of a clause."""
