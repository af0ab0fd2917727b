"""What a lexicographer decides beyond the entry and the labels: status, barred words, dismissals.

Each has a small file of its own, so that it holds for an entry in any layout, and so that a step
which changes it can be undone whatever has been labelled since.
"""
