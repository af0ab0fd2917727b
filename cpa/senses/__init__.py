"""What a use of a verb means: the encoder, the sense space, and groups of like lines."""
