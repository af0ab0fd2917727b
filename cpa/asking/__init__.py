"""Asking a language model: `routes` and `server` carry any prompt there, and its reply back.

What is asked about a verb's lines is in `questions`, and `replies` reads the answers to that.
`drafts` has both the prompt and the answers about drafted patterns.
`cpa.workspace.labels.model_answers` says which of the stored answers may be used.
"""
