"""The one check that a scenario is usable, after a load or an edit. Whether a scheduler would start is `check`'s."""

from dashboard.core.mesos.capabilities import value_of
from dashboard.core.yarn.constraints.parser import parse
from dashboard.scenario.base import InputError
from dashboard.scenario.document import check_document
from dashboard.scenario.model import Scenario
from dashboard.scenario.validation import check_meaning
from dashboard.scenario.wording import quoted


def validate(scenario: Scenario) -> Scenario:
    """Return the scenario, or raise `InputError` with the place and the fix."""
    check_document(scenario)
    return _check_vocabulary(scenario)


def validate_decoded(scenario: Scenario) -> Scenario:
    """The same, for one whose fields were checked as it was decoded."""
    check_meaning(scenario)
    return _check_vocabulary(scenario)


def _check_vocabulary(scenario: Scenario) -> Scenario:
    if scenario.yarn:
        apps = scenario.yarn.apps
        constraints = {request.constraint: app.name for app in apps for request in app.requests if request.constraint}
        for constraint, app_name in constraints.items():
            try:
                parse(constraint)
            except InputError as error:
                raise InputError(f"The app {quoted(app_name)}: {error}") from error
    if scenario.mesos:
        for framework in scenario.mesos.frameworks:
            for name in framework.capabilities:
                try:
                    value_of(name)
                except InputError as error:
                    raise InputError(f"The framework {quoted(framework.name)}: {error}") from error
    return scenario
