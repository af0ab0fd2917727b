"""Sizes past which input is refused. Each is far above real use."""

ARCHIVE_NESTING = 3
JSON_CHARACTERS = 20_000_000  # of one record in a corpus, which may be a whole book
LINE_CHARACTERS = 10_000
PATTERN_CHARACTERS = 4_000
PATTERN_NESTING = 20
UNPACKED_SHEET_BYTES = 500_000_000  # also of a Word file
UNPACKING_RATIO = 100  # for a file in an archive that unpacks to more than a workbook may
ROW_CHARACTERS = 1_000_000
SENTENCE_CHARACTERS = 2_000
SHEET_CELLS = 50_000_000
TRAINING_LINES = 10_000
