"""What recognizers and their vendors return for one recording."""
