"""What the capitals in a row of times or rewrites stand for."""

_HOUR = "0?(?P<H>1?[0-9]|2[0-4])"
DAY = "0?(?P<D>[1-9]|[12][0-9]|3[01])"
MONTH = "0?(?P<MM>[1-9]|1[0-2])"
YEAR = "(?P<Y>[12][0-9]{3})"
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = {"x" * (value // 10) + _ROMAN_UNITS[value % 10]: value for value in range(1, 31)}

# MARK is what follows the digits of an ordinal.
PLACEHOLDERS = {
    "N": "(?P<N>[0-9]+(?:[.,][0-9]+)?)",
    "I": "(?P<I>[0-9]+)",
    "J": "(?P<J>[0-9]+)",
    "DIGIT": "(?P<DIGIT>[0-9])",
    "C": "(?P<C>[0-9]{1,2})",
    "I.DIGIT": "(?P<I>[0-9]+)[.,](?P<DIGIT>[0-9])",
    "I.00": "(?P<I>[0-9]+)[.,]00?",
    "I:J": "(?P<I>[0-9]{1,3}):(?P<J>[0-9])",
    "I:C": "(?P<I>[0-9]+):(?P<C>[0-9]{2})",
    "I/J": "(?P<I>[0-9]{1,2})/(?P<J>[0-9]{1,3})",
    # The last digits of a number as J, and the others as I.
    **{f"LAST_{n}": f"(?P<I>[0-9]+)(?P<J>[0-9]{{{n}}})" for n in range(1, 5)},
    **{f"UP_TO_{n}": f"(?P<J>[0-9]{{1,{n}}})" for n in range(1, 7)},
    "ORDINAL": "(?P<I>[0-9]+)MARK",
    "ROMAN": f"(?P<ROMAN>{'|'.join(ROMAN)})MARK?",
    "H": _HOUR,
    "ORDINAL_H": _HOUR + "MARK",
    "M": "(?:0 ?)?(?P<M>[1-5]?[0-9])",
    "FIVES": "(?P<M>[1-5]?5|[1-5]0)",
    "H:M": _HOUR + ":(?P<M>[0-5][0-9])",
    "H:M:S": _HOUR + ":(?P<M>[0-5][0-9]):0?(?P<S>[1-5]?[0-9])",
    "H.M": _HOUR + "[.,](?P<M>[0-5][0-9])",
    "H:00": _HOUR + ":00",
    **{f"H.{decimals}": f"{_HOUR}[.,]{decimals}" for decimals in (1, 3, 5, 25, 75)},
    "D": DAY + "MARK?",
    "ORDINAL_D": DAY + "MARK",
    # A month's number, whose name the result has as {MONTH}.
    "MM": MONTH + "MARK?",
    "ORDINAL_MM": MONTH + "MARK",
    "MM/Y": f"{MONTH}/{YEAR}",
    "D/MM/Y": f"{DAY}(?P<by>[./]){MONTH}(?P=by){YEAR}",
    "Y/MM/D": f"{YEAR}(?P<by>[./]){MONTH}(?P=by){DAY}",
}
