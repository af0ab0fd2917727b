from cpa.reports.highlighting import deviations as deviations  # FORWARD
from cpa.reports.highlighting import highlighted as highlighted  # FORWARD
