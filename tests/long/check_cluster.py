"""make cluster-check: a real Ray cluster of two nodes, on loopback, gives the results of one machine."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import ROOT, run_quintain

# Ray stays on loopback, and neither reports its use nor looks for a cloud's metadata.
os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
NODE = {
    "num_cpus": 1,
    "num_gpus": 0,
    "resources": {"TPU": 0},
    "node_ip_address": "127.0.0.1",
    "object_store_memory": 10**8,
}


@pytest.fixture(scope="module")
def cluster():
    from ray.cluster_utils import Cluster

    nodes = Cluster(initialize_head=True, head_node_args=NODE | {"include_dashboard": False})
    nodes.add_node(**NODE)
    yield nodes
    nodes.shutdown()


def both_ways(cluster, folder, *arguments):
    here, there = (
        json.loads(run_quintain(*arguments, "--json", "--out", folder / name, *where).stdout)
        for name, where in (("here", []), ("there", ["--cluster", cluster.address]))
    )
    assert here == there
    return here


def workers_of(node):
    """Those that are in the middle of a job."""
    raylet = node.all_processes["raylet"][0].process.pid
    children = [
        int(pid) for task in Path(f"/proc/{raylet}/task").iterdir() for pid in (task / "children").read_text().split()
    ]
    return [pid for pid in children if b"ray::_run" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def test_a_tournament(cluster, tmp_path):
    result = both_ways(
        cluster, tmp_path, "tournament", "trinakum", "plain", "trained", "easy", "search:20", "--games", 20
    )
    assert len(result["pairings"]) == 6


def test_a_sweep(cluster, tmp_path):
    assert len(both_ways(cluster, tmp_path, "sweep", "northern-realm", "parry_sides=4,6")["points"]) == 2


def test_a_patch_of_a_users_own_game(cluster, tmp_path):
    shutil.copytree(ROOT / "examples" / "brawl", tmp_path / "mine")
    assert (
        both_ways(cluster, tmp_path, "patch", tmp_path / "mine" / "brawl.py", "--no-train", "--trials", 1)["game"]
        == "brawl"
    )


def test_an_audit_of_a_game_that_the_nodes_cannot_read_outlives_a_worker_and_a_node(cluster, tmp_path):
    shutil.copytree(ROOT / "examples" / "brawl", tmp_path / "mine")
    arguments = ["audit", tmp_path / "mine" / "brawl.py", "--no-train", "--json", "--out"]
    expected = json.loads(run_quintain(*arguments, tmp_path / "here").stdout)
    command = [sys.executable, "-m", "quintain", *map(str, arguments), tmp_path / "there", "--cluster", cluster.address]
    with (tmp_path / "report").open("w") as report, subprocess.Popen(command, stdout=report) as audit:
        for node in (cluster.head_node, *cluster.worker_nodes):
            while not (busy := workers_of(node)):
                assert audit.poll() is None, "the audit ended before this node had a job"
                time.sleep(0.005)
            os.kill(busy[0], signal.SIGKILL)
            shutil.rmtree(tmp_path / "mine", ignore_errors=True)  # so that new workers must get it with their jobs
        time.sleep(3)
        assert audit.poll() is None
        cluster.remove_node(node, allow_graceful=False)
    assert audit.returncode == 0
    assert json.loads((tmp_path / "report").read_text()) == expected
