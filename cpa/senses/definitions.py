from cpa.senses.wordnet_senses import wordnet_senses as wordnet_senses  # FORWARD
