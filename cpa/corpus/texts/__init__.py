"""The files of a corpus, with one reader for each family of layouts.

A reader is a module with `recognises(text)`, which judges by a sample and reads nothing, and
`passages(text)`, which streams the file. `layouts` lists the readers.
"""

from cpa.corpus.passages import Passage as Passage  # FORWARD
from cpa.corpus.passages import Sentence as Sentence  # FORWARD
from cpa.corpus.passages import TreebankWord as TreebankWord  # FORWARD
