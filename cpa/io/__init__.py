"""Reading and writing files: text, tables, workbooks, archives and XML.

Every file is unpacked by `streams.decompressed` and decoded as `encodings.codec_for` says. A file
on the disk, which can be read many times, is a `files.TextFile`. A file of a corpus, which may
come out of an archive and can be read only once, is a `streams.TextStream`.
"""
