from cpa.drafting.suggestions import MOST_DRAFTS as MOST_DRAFTS  # FORWARD
from cpa.drafting.suggestions import Suggestions as Suggestions  # FORWARD
from cpa.drafting.suggestions import suggest_patterns as suggest_patterns  # FORWARD
