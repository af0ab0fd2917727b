"""A pattern as it was written: from its text to a tree of words and brackets.

1. `tokens` cuts the text into tokens, by `grammars/notation.lark`.
2. `retyping` puts other spellings, such as `sb` and `adv [direction]`, into the notation's own.
3. `brackets` supplies missing brackets and drops surplus ones.
4. `tree` runs these steps and builds the nodes.

What the nodes mean is decided in `cpa.patterns.meaning`. A new sign needs a terminal in the grammar.
"""
