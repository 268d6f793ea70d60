"""What can be found out about grids. With the line scanner, these are the kernel's only callers."""

import os


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
