"""A local Dask cluster: `python -m exonym.engine.dask.process FOLDER WORKERS GPUS`."""

import asyncio
import sys
from pathlib import Path
from typing import Any

from exonym.engine.children import announce, follow_parent

# The cluster's key and certificate, in the child's folder, which only its owner can enter.
CREDENTIALS = "credentials.pem"


async def serve(folder: Path, workers: int, gpus: int) -> None:
    from distributed import Nanny, Scheduler, Security

    # Dask runs whatever reaches it, and every user of the machine can reach loopback.
    security = Security.temporary()
    (folder / CREDENTIALS).write_text(security.tls_client_key + security.tls_client_cert)
    private: dict[str, Any] = {
        "host": "127.0.0.1",
        "protocol": "tls",
        "security": security,
        "dashboard": False,
        "dashboard_address": "127.0.0.1:0",
    }
    async with Scheduler(port=0, **private) as scheduler:
        nannies = [
            Nanny(
                scheduler.address,
                name=f"worker-{number + 1}",
                nthreads=1,
                memory_limit=0,
                resources={"GPU": 1} if number < gpus else None,
                **private,
            )
            for number in range(gpus + workers)
        ]
        await asyncio.gather(*nannies)
        announce(folder, scheduler.address)
        await scheduler.finished()


if __name__ == "__main__":
    follow_parent(Path(sys.argv[1]))
    asyncio.run(serve(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
