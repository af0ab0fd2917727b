"""Finding and tagging the uses of a workspace's verbs in running text."""
