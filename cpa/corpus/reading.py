from cpa.corpus.concordances.reading import read_lines as read_lines  # FORWARD
from cpa.corpus.line_ids import with_ids as with_ids  # FORWARD
