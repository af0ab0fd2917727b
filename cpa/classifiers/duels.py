from cpa.classifiers.one_vs_one import class_scores as class_scores  # FORWARD
