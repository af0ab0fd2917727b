from cpa.reports.verb_classes import clusters_report as clusters_report  # FORWARD
from cpa.reports.verb_classes import evaluation_report as evaluation_report  # FORWARD
from cpa.reports.verb_classes import thesis_report as thesis_report  # FORWARD
