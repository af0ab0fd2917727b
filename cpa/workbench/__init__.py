"""The workbench: a page for labelling lines and editing an entry, and the local server behind it.

Three programs take part. The page, in `page/`, runs in the browser; `page/main.js` describes it.

The server reads and writes the files, and does nothing slow:

    server, app, access      start it, route the page's calls, and turn away other callers
    context, session         the verbs that are open, and one verb kept up to date with its files
    views                    what the page reads
    actions, *_actions       what the page may ask for, and how each is checked and carried out
    editorial                the status, the barred words, the examples and the dismissals
    background               starts a verb's worker, and holds its latest reports

A worker process for each open verb parses, matches and trains:

    worker, messages         its main loop, and what passes between it and the server
    analysis                 its reports and answers, with `suggestions`, `preview`, `sketch` and `article`
"""
