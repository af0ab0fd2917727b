"""The annotation page and its local server."""
