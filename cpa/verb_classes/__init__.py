"""Classifying and clustering whole verbs by their frames, after Lin Sun (2007).

`vectors` turns a frame lexicon into a vector for each verb. A method (`methods`) tunes and combines
`learners` on those vectors. `evaluation` scores a method, `ranking` applies it to new verbs, of
which `no_class` finds the outsiders, and `clustering` groups verbs with no classes to learn from.
Sections and tables that are cited by number are those of Sun's thesis, "Automatic Lexical Classification".
"""
