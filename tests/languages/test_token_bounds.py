import random
from pathlib import Path

from exonym.languages.language import languages_with_files, load_language
from exonym.languages.tokens import tokenise_crawled

FORMS = Path(__file__).parent / "forms"


def test_tokens_cover_any_order_of_a_language_s_letters():
    rng = random.Random(0)
    for code in languages_with_files():
        table = FORMS / f"{code}.tsv"
        words = table.read_text("utf-8").partition("\n")[2] if table.exists() else "It's"
        letters = "".join(words.split())
        for _ in range(20):
            pieces = ("".join(rng.choices(letters, k=rng.randint(1, 6))) for _ in range(8))
            text = " ".join(pieces)
            bounds = tokenise_crawled(text, load_language(code))
            tokens = [text[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True)]
            assert bounds == sorted(bounds) and all(tokens), (code, text)
            assert not any(" " in token for token in tokens), (code, text)
