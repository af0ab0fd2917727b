from cpa.coverage.facets import facets as facets  # FORWARD
from cpa.matched_sample import MatchedLine as MatchedLine  # FORWARD
from cpa.matched_sample import MatchedSample as MatchedSample  # FORWARD
