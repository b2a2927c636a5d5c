"""One attempt at a job, as the work sees it."""

import time
from dataclasses import dataclass

from parvi_api.jobs.leases import Claim
from parvi_api.store import Store
from parvi_api.store.revisions import job_prefix

_REPORT_EVERY_S = 0.2


class Superseded(Exception):
    """The job was cancelled, deleted or given to another attempt."""


@dataclass
class Attempt:
    store: Store
    claim: Claim
    reported_at: float = 0.0

    @property
    def prefix(self) -> str:
        """Starts the keys of the files that it writes, so that no two attempts share one."""
        return job_prefix(self.claim.dataset_id, self.claim.job_id, self.claim.attempt)

    def report(self, fraction: float, stage: str) -> None:
        """Record the progress, and learn by the same write whether to go on."""
        if time.monotonic() - self.reported_at < _REPORT_EVERY_S:
            return
        self.reported_at = time.monotonic()
        with self.store.database.write() as session:
            if not self.claim.write(session, progress=min(float(fraction), 1.0), stage=stage):
                raise Superseded
