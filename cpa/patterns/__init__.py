"""The pattern notation and entry files.

    entry file -> PatternText -> tokens -> nodes -> Pattern -> text
       `layouts`             `written`        `meaning`  `formatting`

`notation.parse_pattern` takes one pattern along this road, and `entries.read_entry` a whole file.
The types that they return are in `model`.
"""
