"""The parser, its cache, and the Clause that every higher layer works with."""
