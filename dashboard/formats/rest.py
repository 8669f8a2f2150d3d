"""What the ResourceManager's REST answers share. Its JSON and XML have one shape, so one record serves both."""

from msgspec import Struct, field

from dashboard.formats.source import many
from dashboard.scenario.yarn import Resources


class _Amount(Struct):
    name: str
    value: int = 0


class _Amounts(Struct, rename="camel"):
    resource_information: list[_Amount] | _Amount | None = None


class ResourceInfo(Struct, rename="camel"):
    memory: int = 0
    vcores: int = field(default=0, name="vCores")
    virtual_cores: int = 0  # The name in old requests.
    resource_informations: _Amounts | str | None = None

    def amounts(self) -> Resources:
        """Custom resources are included where they are not zero."""
        listed = self.resource_informations
        custom = many(listed.resource_information) if isinstance(listed, _Amounts) else []
        basic = {"memory-mb": max(0, self.memory), "vcores": max(0, self.vcores, self.virtual_cores)}
        return {**basic, **{each.name: each.value for each in custom if each.value > 0}}
