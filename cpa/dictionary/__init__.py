"""The dictionary as its readers get it: a site, a Word file, or DMLex."""
