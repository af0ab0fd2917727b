"""One module per layout of entry file, each giving its patterns as text."""
