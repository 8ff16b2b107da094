"""Timing two things in turn, and printing their ratio."""

import json
import subprocess
import sys
import time
from pathlib import Path

KB, MB = 10**3, 10**6
# A child's peak memory counts from that of the process that forks it, so a small process in between does the forking.
MEASURE = "import os,subprocess as s,sys; p=s.Popen(sys.argv[1:],stdout=-3,stderr=-3); print(os.wait4(p.pid,0)[2][2])"


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def compare(name, ours, theirs, limit=None, rounds=5):
    mine, other = map(min, zip(*((seconds(ours), seconds(theirs)) for _ in range(rounds)), strict=True))
    show(name, f"{mine * 1000:.0f} ms", f"{other * 1000:.0f} ms", mine / other, limit)


def show(name, mine, other, ratio, limit):
    goal = "" if limit is None else f"at most {limit:g}" + ("" if ratio <= limit else "  MISSED")
    print(f"{name:<52}{mine:>10}{other:>10}{ratio:>8.2f}  {goal}", flush=True)


def command(*arguments, stdin=None):
    def action():
        done = subprocess.run([str(part) for part in arguments], input=stdin, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()

    return action


def megabytes(*arguments):
    peak = subprocess.run([sys.executable, "-c", MEASURE, *map(str, arguments)], capture_output=True, check=True)
    return int(peak.stdout) / (MB if sys.platform == "darwin" else KB)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=2)
    Path(name).write_text(text, encoding="utf-8")
    return name
