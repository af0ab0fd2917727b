"""The files of a corpus, with one reader for each family of layouts.

A reader is a module with `recognises(text)`, which judges by a sample and reads nothing, and
`passages(text)`, which streams the file. `layouts` lists the readers.
"""
