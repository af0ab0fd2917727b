"""What an entry explains, what it misses, and how far annotators agree."""
