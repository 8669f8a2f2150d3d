"""The one check that a scenario is usable, after a load or an edit. Whether a scheduler would start is `check`'s."""

from dashboard.core.mesos.capabilities import value_of
from dashboard.scenario.base import InputError
from dashboard.scenario.document import check_document
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import quoted


def validate(scenario: Scenario) -> Scenario:
    """Return the scenario, or raise `InputError` with the place and the fix."""
    check_document(scenario)
    if scenario.mesos:
        for framework in scenario.mesos.frameworks:
            for name in framework.capabilities:
                try:
                    value_of(name)
                except InputError as error:
                    raise InputError(f"The framework {quoted(framework.name)}: {error}") from error
    return scenario
