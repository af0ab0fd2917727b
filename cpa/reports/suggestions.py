from cpa.reports.suggest import gap_advice as gap_advice  # FORWARD
