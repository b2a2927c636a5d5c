"""Print the OpenAPI document, from which the page's TypeScript types are made."""

import json

from parvi_api.app import create_app
from parvi_api.settings import Settings

print(json.dumps(create_app(Settings()).openapi(), indent=2))
