"""`exonym.review`."""

import os
from collections.abc import Callable

from exonym.api.arguments import Location
from exonym.outputs.current import current_lexicons
from exonym.outputs.results import last_result, pairs_in
from exonym.outputs.review_server import ReviewServer
from exonym.store.files import absolute


def review(out: Location, *, port: int = 0, on_ready: Callable[[str], object] = print) -> None:
    """Serve the reports of `out` on loopback until interrupted, and write each decision at once.

    `on_ready` is given the address, which holds the token. Port 0 is any free port.
    """
    folder = absolute(os.fspath(out))
    sources = {pair.source for pair in pairs_in(folder) if last_result(folder, pair)}
    for source in sorted(sources) or [""]:  # a missing result or a broken file is better known now
        current_lexicons(folder, source=source)
    with ReviewServer(folder, port) as server:
        on_ready(server.address)
        server.serve_forever()
