"""Result objects as pages, plots, terminal text and JSON."""
