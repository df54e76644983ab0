"""Particles, clitics and case endings that join a word whole, for the languages listed here.

Each only proposes a form. Whether a name's last syllable is a particle is for the model to say.
"""

import re
from collections.abc import Iterator

_OPEN = "".join(chr(0xAC00 + 28 * number) for number in range(399))  # Hangul with no final sound
_KOREAN = [
    "은|는|을|를|의|도|만|인|부터|까지|보다|처럼|마저|조차|이다|입니다|입니까|인가요|이었다|였다",
    f"(?<![{_OPEN}])(?:이|이라는|이라고|이란|이나|이랑|이며|(?:과|으로)[는의도]?)",
    f"(?<=[{_OPEN}a-z\\d])(?:가|나|랑|와[는의도]?)",
    "라는|라고|란|(?:에|에서|에게|에게서|로|으?로서|으?로부터)[는의도]?",
]
_SANDHI = "(?:[கசதப]்)?"
_TAMIL = (
    "(?:ில்|ிலும்|ிலேயே|ின்|ினால்|ிலிருந்து|ிலுள்ள|ிற்கு|ிற்கும்|ுக்கு|ுக்கும்|ுக்கான|ுக்காக|ுக்குள்|ைவிட|ிற்கான|ுடன்|ுடனான|"
    f"ிடம்|ிடமிருந்து|ால்|ை|ையும்|ும்){_SANDHI}$"
)
_GEORGIAN = "(?:ს|ის|მა|მ|ში|ზე|თან|სთან|დან|იდან|სთვის|ისთვის|ით|ისგან|ისკენ|ამდე)[აც]?$"
_GENITIVE = [("s$", "")]
_RULES = {
    "ko": [(f"(?:{particles})$", "") for particles in _KOREAN],
    "ar": [("^[وف]?[بلك]", ""), ("^[وف]", ""), ("^[وف]?لل", "ال")],
    "he": [("^[וש]?[בלמכ]־?", ""), ("^[וש]", "")],
    "ta": [
        (f"[வய]{_TAMIL}", ""),
        (f"த்த{_TAMIL}", "ம்"),
        (rf"(.)்\1{_TAMIL}", r"\1்"),
        (f"(?<=ங்)க{_TAMIL}", ""),
        (_TAMIL, "்"),
        (_TAMIL, "ு"),
        (f"(?<=[ிீை])க்(?:கு|கும்|கான|காக){_SANDHI}$", ""),
        ("(?<=[ாிுை])[கசதப]்$", ""),
    ],
    "hy": [("-?(?:ը|ն)$", ""), ("(?:(?<=[աո])յ|-)?(?:ի|ին|ից|ով|ում|ումն)$", "")],
    "ka": [(_GEORGIAN, ""), (_GEORGIAN, "ი"), ("(?:ის|იდან|ისთვის|ით)$", "ა")],
    **dict.fromkeys(("de", "nl", "da", "no", "nb", "nn", "sv"), _GENITIVE),
}
# In these an ending leaves the stem as it was, so what remains needs no witness.
SAFE_LANGUAGES = frozenset({"ko", "ta", "hy", "ka"})
CLITIC_LANGUAGES = frozenset({"ar", "he"})


_NO_WORD = {"ka": re.compile("(?![აეიოუ])[ა-ჰ]$|იი$"), "ta": re.compile(r"(ங்க்|(.)்\2்)$")}


def is_possible(word: str, language: str) -> bool:
    """Whether a dictionary form can end so."""
    return language not in _NO_WORD or not _NO_WORD[language].search(word)


def without_particle(word: str, language: str) -> Iterator[str]:
    for pattern, replacement in _RULES.get(language, ()):
        if (bare := re.sub(pattern, replacement, word, count=1)) not in (word, replacement):
            yield bare
