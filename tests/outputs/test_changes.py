from exonym.outputs.changes import compare_lexicons


def lines(*rows):
    return [row.replace(" ", "\t").encode() + b"\t1\n" for row in ("source target", *rows)]


def test_only_a_names_best_target_counts_as_a_change():
    before = lines("Baku a", "Lima b", "Lima c", "Oslo d", "Oslo e", "Riga f")
    after = lines("Lima b", "Lima x", "Oslo e", "Oslo d", "Rome g", "Suva h", "Vaduz i")
    assert compare_lexicons(before, after) == {"added": 3, "removed": 2, "changed": 1}
