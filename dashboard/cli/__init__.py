"""The `queuescope` command. Each command is a module that imports what it needs only when it runs."""

import gc
import os
import sys
from typing import Annotated

import typer

from dashboard.cli import check, compare, export, importing, plan, pull, run, serve, why
from dashboard.cli.shared import REFUSED, UNUSABLE, tell
from dashboard.core.problems import RefusedError
from dashboard.scenario.base import InputError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command("serve")(serve.serve)
app.command("check")(check.check)
app.command("run")(run.run)
app.command("why")(why.why)
app.command("compare")(compare.compare)
app.command("size")(plan.size)
app.command("sweep")(plan.sweep)
app.command("tune")(plan.tune)
app.command("report")(plan.report)
app.command("import")(importing.import_files)
app.command("export")(export.export)
app.command("pull")(pull.pull)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from dashboard.core import ledger

        core = "interpreted" if ledger.__file__.endswith(".py") else "compiled"
        print(f"queuescope {version('queuescope')} ({core} core)")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Edit YARN queues and Mesos roles, and see who gets what, who waits and why.

    Exit status: 0 done, 1 the scheduler would refuse this configuration, 2 unreadable input or wrong usage;
    and 3, only from compare --fail-if-worse, a figure past its threshold.
    """
    if context.invoked_subcommand in ("check", "run", "import", "export"):
        gc.disable()  # These go through their input once, and nearly all that they make is still needed at the end.


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only spin.
    try:
        app(prog_name="queuescope")
    except InputError as error:
        tell(f"Error: {error}")
        sys.exit(UNUSABLE)
    except RefusedError as error:
        tell("The scheduler would refuse this configuration:", *(f"  {each.message}" for each in error.problems))
        sys.exit(REFUSED)
    finally:
        gc.freeze()  # Or Python would search all that a run made for garbage, only to exit.
