"""Writing the results of commands without replacing anything that somebody needs."""
