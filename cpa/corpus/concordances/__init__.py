"""Concordance files, with one reader for each layout.

A reader is a module with `read(file, options)`, which returns the file's hits, or None if the file
is in another layout. `layouts` lists the readers, and `reading` makes lines of their hits.
"""
