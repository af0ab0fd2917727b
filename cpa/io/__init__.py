"""Reading and writing files: text, tables, workbooks, archives and XML."""
