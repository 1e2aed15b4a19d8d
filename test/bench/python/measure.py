"""Runs a command and reports its time and peak memory, which Node cannot read for a child."""

import json
import resource
import subprocess
import sys
import time

start = time.perf_counter()
output = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, check=True).stdout
wall = time.perf_counter() - start
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
cpu = usage.ru_utime + usage.ru_stime
print(json.dumps({"wallMs": 1000 * wall, "cpuMs": 1000 * cpu, "megabytes": peak / 1e6, "output": output[:100_000]}))
