import gzip
import json

import pytest

from harness.normalizers import likely_language

SENTENCES = {
    "de": "Wir kommen morgen um acht",
    "es": "Mañana vamos a comprar algo para los niños",
    "fr": "Nous avons acheté deux billets",
    "pt": "Eu não comprei um livro",
    "it": "Questo libro è molto bello",
    "nl": "Ik heb er twee gekocht",
    "sv": "Jag har inte köpt någon bok",
    "ru": "Мы купили две книги, но она не читала",
    "zh": "我用 iPhone 给 the boss 打了一个很长的电话",
    "ja": "東京大学、明日は雨です",
    "ko": "서울에서 만나요",
    "hi": "यह किताब अच्छी है",
    "ar": "ذهبت إلى المدرسة",
    "vi": "Tôi đã mua hai quyển sách",
    "tr": "IŞIK çok güzel değil",
}


@pytest.mark.parametrize("language", SENTENCES)
def test_a_plain_language_is_named(language):
    assert likely_language([SENTENCES[language]]) == language


@pytest.mark.parametrize(
    "texts",
    [
        [],
        ["", "12 34"],
        ["alpha bravo"],
        ["François owes $20"],
        ["call françois müller"],
        ["Björk, Søren Kjær and José Muñoz met in São Paulo"],
        ["a naïve résumé"],
        ["the sign on the door said 茶"],
        ["MIT and UNA signed the deal in Los Angeles"],
    ],
)
def test_english_stays_english(texts):
    assert likely_language(texts) == "en"


@pytest.mark.parametrize(
    "text",
    [
        "Jeg har ikke købt meget",
        "Això és molt bo, però no ho vull",
        "Ek het nie baie geld nie",
        "Він не знає, що це її книга",
        "Това е книга, която ще чета",
        "من به مدرسه می‌روم",
        "हे पुस्तक चांगले आहे",
        "Bardzo się cieszę, że jesteś",
        "Καλημέρα σε όλους",
        "สวัสดีครับ",
    ],
)
def test_a_neighbour_is_not_taken_for_a_named_language(text):
    assert likely_language([text]) == "und"


def test_a_mixture_is_undetermined_in_any_order():
    texts = [f"{SENTENCES[code]} {n}" for n in range(900) for code in ("de", "fr")]
    assert likely_language(texts) == likely_language(texts[::2] + texts[1::2]) == "und"
    assert likely_language([SENTENCES["de"], "they come at eight tomorrow"]) == "und"


def test_real_transcripts(data):
    english = [*data.glob("primock57/*.gz"), *data.glob("earnings21/long/*.gz")]
    for path in [*data.glob("fleurs/*/*.gz"), *english]:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            texts = [json.loads(line)["text"] for line in file]
        assert likely_language(texts) == ("en" if path in english else path.parent.name), path
