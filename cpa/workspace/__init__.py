"""A folder of entries, concordances and labels: reading it, and changing it safely.

The files are edited by spreadsheets, git and colleagues, so they must say what they mean without
help. Each pattern has a permanent key, and each label records the number and key that it was given
as (`keys`, `numbering`). Three functions carry all the work:

    reading.read(verb, inputs)                a verb's files at one moment; it writes nothing
    labels.reconciling.reconcile(snapshot)    the labels in today's numbers, and those in doubt
    changes.commit.commit(snapshot, change)   one step of the history, made whole or not at all
"""
