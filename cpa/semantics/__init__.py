"""What kind of thing a noun names."""
