"""prepare.py on tiny model-written files in each source's format, read from a folder."""

import io
import tarfile
import zipfile

import pytest
from common import read_lines
from fitting.corpora import known_names
from fitting.labels import pair_hash
from prepare import NAME_LANGUAGES, NTREX_CODES, WEB_LANGUAGES, Sources, prepare
from preparing.files import DownloadError
from preparing.sentences import wmt_test_sets
from sacrebleu.dataset import FakeSGMLDataset, WMTXMLDataset

NTREX = b"Mara left Oslo.\r\n"
REFRESD = "#binary_label #3_labels #english_sentence #french_sentence\na\tb\tTo Rome.\tÀ Rome.\n"
CRAWLED = [
    ('"Hotel  Adler', "Hotel\u2028Adler\xa0am\rSee"),
    ("Tea &amp; cake", ""),
    ("Tea &amp; cake", ""),
]
VOICES = {
    "GlobalVoices.en-sw.en": "Tea &amp; rice in Lamu. \n\nWe left Egypt.\n",
    "GlobalVoices.en-sw.sw": "Chai na wali Lamu. \n\nTuliondoka Misri.\n",
}
TITLES = {
    "Лесков, Иван Петрович": "Ivan Leskov",
    "Орлова, Анна Ильинична": "Anna I. Orlova (painter)",
    "Дельмонте, Пьетро": "Delmonte",
    "Салем (Орегон)": "Salem, Oregon",
    "Стой, кто идёт": "Halt, Who Goes There",
    "Марс: Начало": "Mars: Origins",
    "Категория:Реки": "Category:Rivers",
    "1812 год": "1812",
}
CITY_NAMES = [
    (7, "ru", "Тверь"),
    (7, "zh-CN", "特维尔"),
    (7, "link", "https://example.org/Tver"),
    (8, "ru", "Малые Лужки"),
]
XML = """<dataset><doc id="a" origlang="en">
<src lang="en"><p><seg id="1">Kim won.</seg></p></src>
<ref lang="ru" translator="A"><p><seg id="1">Ким победил.</seg></p></ref>
</doc></dataset>"""


def table(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def sgml(*lines):
    segments = "".join(f'<seg id="{n}">{line}</seg>\n' for n, line in enumerate(lines, 1))
    return f'<srcset>\n<doc docid="a" genre="news" origlang="en">\n{segments}</doc>\n</srcset>\n'


def source_files():
    yield "newstest2019-src.eng.txt", NTREX
    for code in NTREX_CODES.values():
        yield f"newstest2019-ref.{code}.txt", code
    yield "refresd", REFRESD
    yield "tico.zip", zipped({"all.en-ta.tmx": "<tmx/>"})
    for code in WEB_LANGUAGES:
        rows = [("a.example", "b.example", f" {a}", f"{b} ", 0.5, "MT", "", 9) for a, b in CRAWLED]
        yield f"v6/sorted.en-{code}", table(rows) + "\n"
        yield f"v7/sorted.en-{code}", table([("a.example", "b.example", "Bonn", code, 1, "V")])
    yield "v3/sorted.en-bg", table([("a.example", "b.example", "Varna", "Варна", 2, -4, 1, "V")])
    yield "voices.zip", zipped(VOICES)
    key = pair_hash(("Tea & rice in Lamu.", "Chai na wali Lamu."))
    yield "web.en-sw.tsv", table([(key, "Lamu", "LOC", "must", "Lamu", "Lamu")])
    for code in NAME_LANGUAGES:
        yield f"{code}-en_wiki.txt", table(TITLES.items() if code == "ru" else [])
    yield "cities15000.zip", zipped({"cities15000.txt": table([(7, "Tver", "Tver", "Twer")])})
    names = table((n, *row, "", "", "", "", "", "") for n, row in enumerate(CITY_NAMES))
    members = {"iso-languagecodes.txt": "rus\tru\n", "alternateNamesV2.txt": names}
    yield "alternateNamesV2.zip", zipped(members)
    yield "wmt/en.sgm", sgml("AT&amp;T grew.", "Untranslated.")
    yield "wmt/xx.sgm", sgml("AT&amp;T выросла.", "")
    yield "wmt/back.en.sgm", sgml("AT&amp;T grew.", "Olga sang.")
    yield "wmt/back.xx.sgm", sgml("AT&amp;T выросла.", "Ольга пела.")
    yield "wmt/new.xml", XML


@pytest.fixture
def site(tmp_path):
    site = tmp_path / "site"
    for name, content in source_files():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with tarfile.open(site / "wmt.tgz", "w:gz") as archive:
        archive.add(site / "wmt", ".")
    return site


@pytest.fixture
def run(site, tmp_path, monkeypatch):
    monkeypatch.setattr("sacrebleu.dataset.base.SACREBLEU_DIR", str(tmp_path / "sacrebleu"))
    at = site.as_uri()
    sources = Sources(
        ntrex=at,
        refresd=f"{at}/refresd",
        tico=f"{at}/tico.zip",
        paracrawl=(f"{at}/v6", f"{at}/v7"),
        paracrawl_3=f"{at}/v3",
        global_voices=f"{at}/voices.zip",
        wikidict=at,
        geonames=at,
        labels=site,
    )
    old = {f"en-{code}": ["en.sgm", "xx.sgm"] for code in ("ru", "zh", "tr", "de")}
    old["ru-en"] = ["back.xx.sgm", "back.en.sgm"]
    test_sets = [
        FakeSGMLDataset("old", [f"{at}/wmt.tgz"], langpairs=old),
        WMTXMLDataset("new", [f"{at}/wmt.tgz"], langpairs={"en-ru": ["new.xml"]}, refs=["A"]),
    ]

    def run():
        prepare(tmp_path / "data", sources, lambda: test_sets)
        return tmp_path / "data"

    return run


def pairs_in(folder, *names):
    return list(zip(*(read_lines(folder / name) for name in names), strict=True))


def test_plain_files_are_copied_byte_for_byte(run, site):
    data = run()
    assert (data / "ntrex/ntrex.en").read_bytes() == NTREX
    assert (data / "ntrex/ntrex.zh").read_text() == "zho-CN"
    assert (data / "wikimatrix-labelled/en-fr.tsv").read_bytes() == REFRESD.encode()
    assert (data / "formats/tico19.en-ta.tmx.zip").read_bytes() == (site / "tico.zip").read_bytes()


def test_every_web_pair_is_kept_and_only_stripped(run):
    folder = run() / "web/corpus"
    assert pairs_in(folder, "web.en-pl.en", "web.en-pl.pl") == [*CRAWLED, ("Bonn", "pl")]
    assert (folder / "web.en-pl.en").read_text().startswith('"Hotel')


def test_bulgarian_also_takes_release_3(run):
    pairs = pairs_in(run() / "web/corpus", "web.en-bg.en", "web.en-bg.bg")
    assert pairs == [*CRAWLED, ("Bonn", "bg"), ("Varna", "Варна")]


def test_swahili_is_split_into_labelled_pairs_and_more_text(run):
    data = run()
    labelled = pairs_in(data / "web/corpus", "web.en-sw.en", "web.en-sw.sw")
    assert labelled == [("Tea &amp; rice in Lamu.", "Chai na wali Lamu.")]
    others = pairs_in(data / "more-text", "web.en-sw.en.gz", "web.en-sw.sw.gz")
    assert others == [("We left Egypt.", "Tuliondoka Misri.")]


@pytest.mark.parametrize(
    "content",
    [b"<html>Moved</html>", zipped({"README": ""}), zipped(VOICES | {"GlobalVoices.en-sw.sw": ""})],
    ids=["no zip", "other members", "unequal sides"],
)
def test_an_opus_file_in_another_format_is_refused(run, site, content):
    (site / "voices.zip").write_bytes(content)
    with pytest.raises(DownloadError, match=r"voices\.zip has changed"):
        run()


def test_news_holds_each_pair_once_with_english_first(run):
    assert pairs_in(run() / "news", "wmt.en-ru.en.gz", "wmt.en-ru.ru.gz") == [
        ("AT&T grew.", "AT&T выросла."),
        ("Olga sang.", "Ольга пела."),
        ("Kim won.", "Ким победил."),
    ]


def test_sacrebleu_knows_test_sets_for_each_language():
    directions = {direction for test_set in wmt_test_sets() for direction in test_set.langpairs}
    assert {"en-ru", "en-zh", "en-tr", "en-de"} <= directions


def test_the_fit_reads_names_from_all_four_sources(run):
    data = run()
    known, surnames = known_names(data, "ru")
    assert known["Ivan Leskov"] == {"Иван Лесков"}
    assert surnames["Leskov"] == {"Лесков"}
    assert known["Anna I. Orlova"] == {"Анна Ильинична Орлова"}
    assert known["Delmonte"] == {"Дельмонте"}
    assert known["Salem, Oregon"] == {"Салем"}
    assert known["Halt, Who Goes There"] == {"Стой, кто идёт"}
    assert known["Mars: Origins"] == {"Марс: Начало"}
    assert not {"Category:Rivers", "1812"} & set(known)
    assert known["Tver"] == {"Тверь"}
    assert known_names(data, "zh")[0]["Tver"] == {"特维尔"}
    assert known["Western Europe"] == {"Западная Европа"}  # CLDR
    assert known["Texas"] == {"Техас"}  # iso-codes


def test_files_that_exist_are_not_fetched_again(run, site):
    data = run()
    (data / "ntrex/ntrex.en").write_text("Mine.")
    site.rename(site.with_name("gone"))
    run()
    assert (data / "ntrex/ntrex.en").read_text() == "Mine."


def test_a_failed_download_is_named_and_the_next_run_goes_on(run, site, tmp_path):
    (site / "v7").rename(site / "away")
    with pytest.raises(DownloadError, match=r"Cannot download .*v7/sorted\.en-de"):
        run()
    assert not (tmp_path / "data/web").exists()
    (site / "away").rename(site / "v7")
    assert read_lines(run() / "web/corpus/web.en-de.de")[-1] == "de"


def test_a_source_in_another_format_is_refused(run, site):
    for release in ("v6", "v7"):
        (site / release / "sorted.en-de").write_text("<html>Moved</html>\n")
    with pytest.raises(DownloadError, match="format has changed"):
        run()
