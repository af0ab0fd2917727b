"""Tables: delimited text, workbooks and JSON Lines."""
