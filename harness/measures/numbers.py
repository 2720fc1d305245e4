"""Which words are numbers, whether in digits or spelt out."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from harness.normalizers import get_normalizer
from harness.scoring.settings import Settings

DIGIT = re.compile(r"\d")

_HAN_NUMERALS = frozenset("零〇一二三四五六七八九十百千万萬亿億两兩幺")

# Cardinals without their accents, and the parts from which larger ones are joined.
_PARTS = {
    "de": "null eins ein zwei zwo drei vier funf sechs sieben acht neun zehn elf zwolf sechzehn "
    "siebzehn zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig hundert tausend "
    "millionen million milliarden milliarde",
    "nl": "nul een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien "
    "twintig dertig veertig vijftig zestig zeventig tachtig negentig honderd duizend miljoen "
    "miljard",
    "es": "cero uno un dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce "
    "quince dieci veinte veinti treinta cuarenta cincuenta sesenta setenta ochenta noventa cien "
    "cient[oa]s? quinient[oa]s setecient[oa]s novecient[oa]s mil millon millones",
    "fr": "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze "
    "seize vingts? trente quarante cinquante soixante septante huitante nonante cents? mille "
    "millions? milliards?",
    "it": "zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici "
    "quattordici quindici sedici diciassette diciotto diciannove venti? trenta? quaranta? "
    "cinquanta? sessanta? settanta? ottanta? novanta? cento mille mila milion[ei] miliard[oi]",
    "pt": "zero um dois duas tres quatro cinco seis sete oito nove dez onze doze treze catorze "
    "quatorze quinze dez[ea]sseis dez[ea]ssete dezoito dez[ea]nove vinte trinta quarenta cinquenta "
    "sessenta setenta oitenta noventa cem cent[oa]s? duzent[oa]s trezent[oa]s quinhent[oa]s mil "
    "milhao milhoes bilhao bilhoes",
    "ru": "ноль один два две три четыре пять шесть семь восемь девять десять? "
    "(?:один|две|три|четыр|пят|шест|сем|восем|девят)надцать двадцать тридцать сорок девяносто сто "
    "двести (?:три|четыре)ста (?:пять|шесть|семь|восемь|девять)сот тысяч[аи]? миллион(?:а|ов)? "
    "миллиард(?:а|ов)?",
}


def language_of(settings: Settings) -> str:
    return settings.get_normalizer().language.partition("-")[0]


def number_test(settings: Settings) -> Callable[[str], bool]:
    spelt = _spelt_test(language_of(settings))

    @lru_cache(maxsize=2**17)
    def is_number(word: str) -> bool:
        return bool(DIGIT.search(word) or word in _HAN_NUMERALS or spelt(word))

    return is_number


def _spelt_test(language: str) -> Callable[[str], object]:
    if language == "en":
        # The standard normalizer knows the English ones: they are what it turns into digits.
        standard = get_normalizer("standard", language).words
        return lambda word: DIGIT.search("".join(standard(word)))
    if language not in _PARTS:
        return lambda word: False
    part = f"(?:{_PARTS[language].replace(' ', '|')})"
    number = re.compile(f"{part}(?:(?:und|en|et)?{part}){{0,9}}")
    return lambda word: number.fullmatch(_plain(word))


def _plain(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.casefold())))
