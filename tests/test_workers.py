"""Work on a real Dask cluster, which these tests start on the loopback address."""

import os
import re
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from importlib import import_module
from subprocess import PIPE
from threading import Lock

import psutil
import pytest
from distributed import Client, LocalCluster

from pnp import workers
from pnp.errors import InputError
from pnp.workers import Workers
from tests.paper import FIXTURES, run


def local_cluster(size):
    return LocalCluster(
        host="127.0.0.1",
        n_workers=size,
        threads_per_worker=2,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(1) as started:
        yield started.scheduler_address


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)


def test_the_clusters_own_process_does_the_work(cluster):
    with Client(cluster) as client:
        theirs = set(client.run(os.getpid).values())
    assert set(Workers(cluster=cluster).map(os.getpid, [()] * 3, 3)) == theirs != {os.getpid()}


def test_a_sweep_gives_the_same_report_here_and_on_a_cluster(cluster, tmp_path):
    sweep = ["playtest", "toileticus", "--map", FIXTURES / "map-1.geojson", "--seed", 1]
    sweep += ["--games", 20, "--set", "players=2,3,4"]
    for folder, *where in (["here", "--workers", 1], ["there", "--cluster", cluster]):
        assert run(*sweep, *where, "--out", tmp_path / folder).exit_code == 0
    here, there = (tmp_path / folder / "playtest.html" for folder in ("here", "there"))
    assert here.read_bytes() == there.read_bytes()


def test_an_atlas_made_on_a_cluster_is_saved_here(cluster, tmp_path):
    atlas = ["map", "new", "--seed", 5, "--raw", "--count", 1]
    assert run(*atlas, "--cluster", cluster, "--out", tmp_path).exit_code == 0
    assert (tmp_path / "atlas.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "map-5" / "map.png").read_bytes().startswith(b"\x89PNG")


def test_a_users_mistake_comes_back_from_the_cluster_as_it_is(cluster):
    with pytest.raises(InputError, match="at least 1"):
        list(Workers(cluster=cluster).map(Workers, [(0,)], 1))


class Unloadable:
    def __reduce__(self):
        return import_module, ("absent_bots",)


def fail_with(make):
    raise ValueError(make())


@pytest.mark.parametrize(
    ("task", "jobs", "fault"),
    [
        (str, [(Lock(),)], "work cannot be pickled: cannot pickle '_thread.lock'"),
        (str, [(0,)] * 9 + [(Lock(),)], "work cannot be pickled"),
        (str, [(Unloadable(),)], "work cannot be unpickled: No module named 'absent_bots'"),
        (Lock, [()], "result cannot be pickled"),
        (fail_with, [(Lock,)], r"error ValueError\(.*lock.* cannot be pickled"),
    ],
)
def test_what_cannot_travel_is_an_error_and_not_a_wait(cluster, task, jobs, fault):
    with pytest.raises(InputError, match=fault):
        list(Workers(cluster=cluster).map(task, jobs, len(jobs)))


def test_work_that_cannot_be_pickled_is_refused_on_this_machine_too():
    with pytest.raises(InputError, match="--workers 1"):
        list(Workers(2).map(str, [(Lock(),)] * 2, 2))


def test_an_address_without_a_scheduler_is_named(impatient):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler answers at '{address}'"):
            list(Workers(cluster=address).map(os.getpid, [()], 1))


@pytest.mark.parametrize("address", ["", "scheduler", "tcp://host:port", "host:99999", "ftp://a:1"])
def test_a_malformed_address_is_refused_without_a_call(address):
    with pytest.raises(InputError, match="such as tcp://host:8786"):
        Workers(cluster=address)


def test_a_cluster_without_workers_is_refused(impatient):
    with local_cluster(0) as empty, pytest.raises(InputError, match="has no workers"):
        list(Workers(cluster=empty.scheduler_address).map(os.getpid, [()], 1))


@pytest.mark.parametrize("release", [os.getpid, partial(import_module, "pnp.absent")])
def test_workers_with_another_release_or_none_are_refused(cluster, monkeypatch, release):
    monkeypatch.setattr(workers, "_release", release)
    with pytest.raises(InputError, match="needs pnp-kits"):
        list(Workers(cluster=cluster).map(os.getpid, [()], 1))


def test_without_dask_the_extra_is_named(cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"pnp-kits\[cluster\]"):
        list(Workers(cluster=cluster).map(os.getpid, [()], 1))


def test_workers_and_a_cluster_exclude_each_other(cluster):
    with pytest.raises(InputError, match="not both"):
        Workers(2, cluster)


@pytest.mark.parametrize("end", ["terminate", "kill"])
def test_workers_end_with_their_parent(end, tmp_path):
    command = ["playtest", "odin", "--games", "1000000", "--workers", "2", "--out", tmp_path]
    with psutil.Popen([sys.executable, "-m", "pnp", *command], stderr=PIPE, text=True) as parent:
        next(line for line in parent.stderr if re.match(r"[1-9][\d,]* of", line))
        children = parent.children(recursive=True)
        getattr(parent, end)()
    assert len(children) >= 2
    deadline = time.monotonic() + 60
    while any(map(is_running, children)) and time.monotonic() < deadline:
        time.sleep(0.1)
    left = list(filter(is_running, children))
    for child in left:
        child.kill()
    assert not left


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
