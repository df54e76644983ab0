import subprocess
import sys

from support import ASCII, exonym

NAMES = [("Anna", "Анна"), ("Boris", "Борис"), ("Nina", "Нина"), ("Oslo", "Осло")]


def in_ascii(*arguments, **options):
    return exonym(*arguments, env=ASCII, encoding="utf-8", **options)


def test_a_preview_of_columns_named_with_accents(tmp_path):
    path = tmp_path / "Städte.csv"
    path.write_text("Englisch,Übersetzung\nWe like Zurich.,Wir mögen Zürich.\n", "utf-8")
    columns = ("--columns", "Englisch,Übersetzung")
    assert "Wir mögen Zürich." in in_ascii("mine", path, "--lang", "de", *columns, "--dry-run").out


def test_names_are_printed_in_utf8(tmp_path):
    pairs, model = tmp_path / "имена.tsv", tmp_path / "ru.model"
    pairs.write_text("".join(f"{a}\t{b}\n" for a, b in NAMES), "utf-8")
    in_ascii("names", "train", pairs, "-o", model)
    for variables in (ASCII, {"PYTHONIOENCODING": "ascii"}):
        printed = exonym("names", "score", model, pairs, env=variables, encoding="utf-8").out
        assert [tuple(line.split("\t")[:2]) for line in printed.splitlines()] == NAMES


def test_an_error_spells_the_path(tmp_path):
    missing = tmp_path / "città.conll"
    assert "città.conll does not exist" in in_ascii("evaluate", missing, missing, status=2).err


def test_a_path_that_cannot_be_sent_as_utf8_is_refused():
    program = "import sys, exonym.cli as c; c.app = lambda **_: sys.argv[1].encode(); c.main()"
    done = subprocess.run([sys.executable, "-c", program, b"cit\xe9s"], capture_output=True)
    assert (done.returncode, b"not UTF-8; rename" in done.stderr) == (2, True)
