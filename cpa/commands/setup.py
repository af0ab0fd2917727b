from cpa.commands.download import announce_downloads as announce_downloads  # FORWARD
