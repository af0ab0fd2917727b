"""Changing entries and labels. Each kind of change makes a `Change`, which `commit` carries out."""
