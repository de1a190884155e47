import gevent
from gevent.queue import Queue as Arrivals

from muggins_service.common.times import now
from muggins_service.jobs import worker
from muggins_service.jobs.store import Job, JobStore, Queue
from muggins_service.redis.connection import Connection


def test_a_job_that_is_due_runs_without_waiting_for_the_next_poll(start_redis, monkeypatch):
    monkeypatch.setattr(worker, "POLL_SECONDS", 3600)
    store, ran = JobStore(Connection(start_redis().url), {"chore": Queue("chores")}), Arrivals()
    loop = gevent.spawn(worker.run_jobs, store, ran.put, lambda: True)
    try:
        with gevent.Timeout(20):
            while not store.has_new_work.linkcount():
                gevent.sleep(0.01)
            store.add(job := Job("chore", "subject"), now())
            assert ran.get() == job
    finally:
        loop.kill()
