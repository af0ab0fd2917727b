from cpa.drafting.gaps import WIDEN as WIDEN  # FORWARD
from cpa.drafting.gaps import Gap as Gap  # FORWARD
from cpa.drafting.gaps import find_gaps as find_gaps  # FORWARD
