"""Sizes past which input is refused or skipped. Each is far above real use."""

ARCHIVE_NESTING = 3  # archives inside archives
JSON_CHARACTERS = 20_000_000  # of one record in a corpus, which may be a whole book
LINE_CHARACTERS = 10_000  # of a concordance line
PATTERN_CHARACTERS = 4_000
PATTERN_NESTING = 20  # brackets inside brackets
UNPACKED_SHEET_BYTES = 500_000_000  # also of a Word file
UNPACKING_RATIO = 100  # for a file in an archive that unpacks to more than a workbook may
ROW_CHARACTERS = 1_000_000  # of a table's row
SENTENCE_CHARACTERS = 2_000  # of a sentence in a corpus
SHEET_CELLS = 50_000_000
TRAINING_LINES = 10_000  # labelled lines of one verb
