"""The commands as functions, in one file for each command.

A command reads files, calls the packages below, and writes files. It prints no report, and holds
no linguistics. These modules are no commands, but hold what several of them share:

    matchers           a matcher for a verb's files, with its reference sample
    saved_models       finding a verb's trained model, and checking that it is up to date
    tagger             `cpa.Tagger`, for `cpa tag` and the spaCy component
    training_inputs    reading the training lines, the test lines and the weights of verbs
    verb_lists         the verbs that an argument or a workspace lists
"""
