"""A local Dask cluster: `python -m exonym.services.dask_process FOLDER WORKERS GPUS`."""

import asyncio
import sys
from pathlib import Path

from exonym.services.children import announce, follow_parent


async def serve(folder: Path, workers: int, gpus: int) -> None:
    from distributed import Nanny, Scheduler

    loopback = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    async with Scheduler(port=0, **loopback) as scheduler:  # type: ignore[arg-type]
        nannies = [
            Nanny(
                scheduler.address,
                name=f"worker-{number + 1}",
                nthreads=1,
                memory_limit=0,
                resources={"GPU": 1} if number < gpus else None,
                **loopback,  # type: ignore[arg-type]
            )
            for number in range(workers)
        ]
        await asyncio.gather(*nannies)
        announce(folder, scheduler.address)
        await scheduler.finished()


if __name__ == "__main__":
    follow_parent(Path(sys.argv[1]))
    asyncio.run(serve(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
