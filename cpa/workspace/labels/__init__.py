"""What the labels of a snapshot mean today, and what is to be said about those that do not fit."""
