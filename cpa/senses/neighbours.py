from cpa.senses.reference_sample import reference_sample as reference_sample  # FORWARD
from cpa.senses.reference_sample import sentence_hash as sentence_hash  # FORWARD
