from cpa.reports.train_comparison import comparison_report as comparison_report  # FORWARD
