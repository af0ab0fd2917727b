"""The record of the steps that were made in this copy of the workspace."""
