"""Results as terminal text, as pages and as JSON.

A file that is named for a command has that command's report, and `COMMAND_pages` has what its
`--html` writes. These are shared:

    layout          the paragraphs and tables of which a report is made
    json_data       any result as plain data
    pages, plots    a report as a page, and the plots on it
    highlighting    a concordance line with its slots marked
    notebook        a result as HTML for a notebook
"""
