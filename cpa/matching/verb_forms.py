from cpa.matching.form.verb_forms import FormTest as FormTest  # FORWARD
