"""The pattern notation and entry files."""
