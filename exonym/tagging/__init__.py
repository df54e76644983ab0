"""Which English words are names."""

OTHER_TYPE = "MISC"
# What we call the labels of CoNLL's and OntoNotes' taggers.
TYPES = {
    **dict.fromkeys(("PER", "PERSON"), "PER"),
    **dict.fromkeys(("LOC", "GPE", "FAC"), "LOC"),
    "WORK_OF_ART": "WORK",
    **{label: label for label in ("ORG", "PRODUCT", "EVENT", "LAW", OTHER_TYPE)},
}
