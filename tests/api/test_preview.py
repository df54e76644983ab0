import exonym


def test_the_estimate_follows_how_much_the_tagger_reads(tmp_path):
    corpus = tmp_path / "letters.en-de.tsv"
    corpus.write_text(
        "".join(f"Letter {n} came from Vienna.\tBrief {n} kam aus Wien.\n" for n in range(1000))
    )

    def seconds(overrides):
        return exonym.preview(corpus, out=tmp_path / "out", workers=1, overrides=overrides)[
            "seconds"
        ]

    everything = {"tagger.method": "sentence"}
    assert seconds({"tagger.mentions": 1}) < seconds({}) < seconds({"tagger.mentions": 1000})
    assert seconds({"tagger.mentions": 1000}) <= seconds(everything)
