"""How much of a verb's use its entry explains: the estimate, and the statistics behind it."""
