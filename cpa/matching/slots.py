from cpa.matching.form.slots import SlotTest as SlotTest  # FORWARD
