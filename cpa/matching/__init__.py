"""Matching lines with an entry's patterns, with no labels. docs/matching.md tells it in full.

The modules, in the order in which a line passes through them:

    readings        a clause and its other readings, with their nouns typed
    form            how well each reading fills each pattern's slots
    meaning         how near the line's meaning is to each pattern's
    scores          the two together: every pattern's score for each line
    precedence      which patterns their form rules out, in favour of which
    neighbours      the lines of a reference sample that are most like the line
    choice          which pattern the line has, if it has one
    no_pattern      whether it has any
    verb_use        whether it is a verb use, or else is described by a starred pattern
    probabilities   those three answers together
    line_matches    the likeliest pattern of each line, with its fit
    verdict         the label and the verdict

`matcher` runs these steps, and `together` does so for lines that are each other's neighbours.
`evidence` names all that the steps can find, `weights` says what each finding is worth, `fits`
records findings slot by slot, and `reference` stores a reference sample.
`reasons` and `explanation` put a match into words.
"""
