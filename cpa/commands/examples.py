from cpa.classifiers.searches import reselect_universal as selected_anew  # noqa # FORWARD
from cpa.commands.training_inputs import read_training_data as Material  # noqa # FORWARD
