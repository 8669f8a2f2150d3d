"""`python -m dashboard.cli`, the same as `queuescope`."""

from dashboard.cli import main

main()
