"""What a tree gets wrong or leaves unsaid, put right once for everything that reads a clause."""
