"""Tables: delimited text, workbooks and JSON records, read as rows of text.

Whatever reads a table, be it an entry, a concordance or a corpus, cuts its lines into cells with
`delimited` and finds its columns with `columns`.
"""
