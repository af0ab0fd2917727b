from cpa.classifiers.entry_predictor import prediction_of as prediction_of  # FORWARD
