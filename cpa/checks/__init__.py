"""What `cpa check` finds wrong with an entry and with its labels."""
