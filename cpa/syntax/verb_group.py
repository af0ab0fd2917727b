from cpa.syntax.repair.verb_group import is_verb_use as is_verb_use  # FORWARD
