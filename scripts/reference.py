"""Print docs/reference.md, from the models that define the parameters and the settings."""

from parvi.reference import fields_table, parameter_reference
from parvi_api.settings import Settings

print("# Parameters and settings\n\n`scripts/lint --fix` writes this page from the code.\n")
print(parameter_reference())
print(f"\n## Settings\n\nEach is an environment variable.\n\n{fields_table(Settings, lambda n: f'PARVI_{n.upper()}')}")
