"""What a use of a verb means: the sense space, neighbours and groups."""
