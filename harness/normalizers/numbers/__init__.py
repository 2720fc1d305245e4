"""Numbers, units and abbreviations in any language that has a table of them.

`table` reads a language's file into a `vocabulary`. `written` prepares digits while their
punctuation is still there, and `passages` finds where a text has numbers. There `rule` runs:
`integers` and `amounts` turn words into digits, and `patterns` gives times, dates and money one
form. docs/languages.md describes the table.
"""
