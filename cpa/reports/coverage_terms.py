"""The terms of the coverage pages, explained for a reader who has not met them."""

from __future__ import annotations

from cpa.matching.verdict import Certainty, Verdict

VERDICTS = {
    Verdict.NORM: "A normal use, which follows one of the patterns.",
    Verdict.EXPLOITATION: "It has a pattern's meaning but departs from its form, as a metaphor does.",
    Verdict.POSSIBLE: "It may follow a pattern, but the evidence is lacking or in doubt.",
    Verdict.UNCLASSIFIED: "A use of the verb that no pattern fits. Its label is u.",
    Verdict.NOT_A_VERB: "The word is a noun or an adjective here, say, and the line counts in no "
    "share. Its label is x.",
}
CERTAINTIES = {
    Certainty.LABELLED: "A person gave the line its pattern, or said that it has none.",
    Certainty.MODEL_LABELLED: "A language model read the line and gave its answer.",
    Certainty.SURE: "The program's pattern is so likely that 19 such lines in 20 are right.",
    Certainty.DOUBTFUL: "The program names the likeliest pattern, but is not sure.",
    Certainty.UNCOVERED: "The program finds it much likelier that no pattern fits than that one does.",
}
# The parts of a sentence that these pages and the workbench tag. Their letters are in style.css.
SLOTS = (
    "subject",
    "object",
    "indirect object",
    "complement",
    "particle",
    "prepositional phrase",
    "adverbial",
    "clause",
    "modified noun",
)

_COVERED = (
    "The share of the verb's uses that have a pattern. It is an estimate unless all are labelled."
)
_INTERVAL = (
    "Where that share probably lies for the whole corpus, in percent. It allows for the luck of "
    "the sample and for the program's mistakes."
)
_LINE_LABELS = "u stands for no pattern, and x for no use of the verb"

# For each table, what its columns mean.
BREAKDOWN = {
    "Value": "What the lines have in the column by which they were divided.",
    "Verb uses": "The lines in which the word is used as a verb.",
    "Covered": _COVERED,
    "95% interval": _INTERVAL,
    "Commonest patterns": f"Each pattern's number, and then its lines; {_LINE_LABELS}.",
}
COMPETING = {
    "Patterns": "Two patterns that the program finds hard to tell apart. They may overlap.",
    "Lines": "How many lines match one of them, with the other at least half as likely.",
}
DISAGREEMENTS = {
    "Id": "The line's name or number in the sample.",
    "Label": f"The pattern that a person chose; {_LINE_LABELS}. A suffix, as in 4.f, marks an "
    "exploitation.",
    "By the entry": "What the program chooses from the entry alone, without seeing the label. "
    "Either may be wrong, or the pattern's wording may mislead.",
}
VERBS = {
    "Patterns": "How many patterns the verb's entry has.",
    "Covered": _COVERED,
    "95% interval": _INTERVAL,
    "Norms": "The share of the uses that plainly follow a pattern. The other covered uses depart "
    "from theirs, as a metaphor does, or are in doubt.",
    "Agreement": "Of the lines to which a person gave a pattern, the share for which the program, "
    "seeing only the entry, names the same one. A dash means that there are no such lines.",
    "Gaps": "Groups of similar lines that the entry may not explain. Each may need a new pattern.",
    "Unmatched": "How many of the patterns have no line. They may be rare, or badly worded.",
}
WORK = {
    "Lines": "How many lines the verb has.",
    "Labelled": "How many of them a person has given a pattern, or marked as having none.",
    "Annotators agree": "Of the lines that two people labelled, the share to which they gave the "
    "same pattern. Kappa is that agreement less what chance would give: 0 is chance, and 1 is "
    "perfect. With more than two people, both are means over the pairs of them, in which a pair "
    "counts by the lines that it shares. A dash means that no line was labelled twice.",
    "Findings": "The errors and warnings from an automatic check of the entry and its labels.",
    "Model": "Whether a classifier has been trained on the labels, to label new lines. It is out of "
    "date if its files have changed since, and unusable if it is damaged or patterns were "
    "renumbered. The shares on this page do not depend on it.",
}
SAMPLES = {
    "Corpus": "The texts from which the verb's lines were drawn.",
    "Sample": "The lines that are taken to be a random sample. The shares are of these alone.",
    "Verb uses": "Those of them in which the word is used as a verb.",
    "Date": "When the verb's entry, lines or labels last changed.",
}
