"""The artifact that every `align` stage writes."""

import pyarrow as pa

from exonym.alignment.links import Links
from exonym.alignment.theta import count_links
from exonym.corpus.bitext import Bitext
from exonym.store.artifacts import Artifact, Store
from exonym.store.partitions import put_keyed


def put_links(
    store: Store, bitext: Bitext, links: Links, stem: int, **tables: pa.Table
) -> Artifact:
    """`tables` are what else the signal has to say to `project`."""
    files = {
        **{name: store.put_table(table) for name, table in tables.items()},
        "links": store.put_table(links.to_table()),
        "counts": put_keyed(store, count_links(bitext, links, stem)),
    }
    return Artifact(files, {"links": len(links.source)})
