"""Live calls to agents with planted delays: how wrong the times are, and what a call costs.

python -m benchmarks.live [--calls 20] [--at-once 1 10] [--transports twilio python ...]
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

import numpy as np
import trustme

from tests.live import calling
from tests.project import Project

TRANSPORTS = ("twilio", "realtime", "gemini-live", "python")


def model(transport: str, project: Project) -> dict:
    if transport == "twilio":
        return calling.twilio()
    if transport == "python":
        return {"use": "python:agents:function"}
    hosted = {"use": f"{transport}:planted", "api_key": "dummy-key"}
    if transport == "realtime":
        return hosted | {"base_url": "http://127.0.0.1:{port}", "start": calling.served("realtime")}
    authority = trustme.CA()
    authority.cert_pem.write_to_path(project.path / "ca.pem")
    certificate = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    certificate.write_to_path(project.path / "server.pem")
    start = calling.served("gemini", "server.pem")
    return hosted | {"base_url": "https://127.0.0.1:{port}", "start": start}


def measure(transport: str, calls: int, at_once: int, folder: Path) -> str:
    project, rng, cases, planted = Project(folder), np.random.default_rng(0), {}, {}
    for name in map(str, range(calls)):
        given = {"delay": rng.uniform(0.3, 1.2), "yields": rng.uniform(0.1, 0.6), "seconds": 2}
        interrupt = calling.INTERRUPT | {"after": round(rng.uniform(0.2, 0.8), 2)}
        script = [calling.SAY, interrupt, {"hang_up": True, "after": 0.5}]
        columns = {"parameters": given, "agent": given, "instructions": json.dumps(given)}
        cases[name], planted[name] = {"script": script, **columns}, given
    tasks = {"timing": {"unqualified": "a benchmark", **calling.TIMED["timing"]}}
    calling.write(project, model(transport, project) | {"concurrency": at_once}, cases, tasks)
    started = time.perf_counter()
    authority = {"SSL_CERT_FILE": str(folder / "ca.pem")} if transport == "gemini-live" else {}
    result = project.run(env=authority)
    wall = time.perf_counter() - started
    scored = [case for case in result.cases if case["outcome"] != "unscored"]

    def errors(metric: str, truth: str) -> str:
        each = [
            abs(value - planted[case["id"]][truth]) * 1000
            for case in scored
            for value in calling.measured(case, metric)
        ]
        return f"{np.median(each):.0f}, {np.percentile(each, 95):.0f} ({len(each)})"

    for cause in {case["cause"] for case in result.cases if case["fault"]}:
        print(cause)
    talk = sum(case["sides"][0]["audio"]["seconds"] for case in result.cases if case["sides"])
    line = [max(case["values"][name] for case in scored) * 1000 for name in ("rig_error", "lag")]
    cells = [errors("response_latency", "delay"), errors("time_to_yield", "yields")]
    cells += [f"{line[0]:.0f}", f"{line[1]:.0f}", f"{calls - len(scored)}"]
    extra = f"{(wall - talk) / calls:.2f}" if at_once == 1 else ""
    return f"| `{transport}:` | {at_once} | {' | '.join(cells)} | {extra} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=20)
    parser.add_argument("--at-once", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--transports", nargs="+", choices=TRANSPORTS, default=TRANSPORTS)
    options = parser.parse_args()
    print("| Transport | At once | Latency | Yield | Rig error | Lag | Unscored | Extra s a call |")
    for transport in options.transports:
        for at_once in options.at_once:
            with tempfile.TemporaryDirectory() as folder:
                print(measure(transport, options.calls, at_once, Path(folder)), flush=True)
