from cpa.coverage.estimate import covered_share as covered_share  # FORWARD
from cpa.coverage.measuring import measure_coverage as measure_coverage  # FORWARD
from cpa.coverage.results import NO_VALUE as NO_VALUE  # FORWARD
from cpa.coverage.results import Coverage as Coverage  # FORWARD
