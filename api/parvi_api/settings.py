"""Settings, each from an environment variable: PARVI_ and its name in capitals."""

import re
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from parvi.errors import ParviError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PARVI_", env_ignore_empty=True, frozen=True, use_attribute_docstrings=True
    )

    data_dir: Path = Field(default_factory=lambda: user_data_path("parvi", appauthor=False))
    """Holds the owner's key and, by default, the database and the files. By default your user's data folder."""
    database_url: SecretStr | None = None
    """Such as `postgresql://user:password@host/parvi`. By default SQLite in the data folder."""
    storage_url: SecretStr | None = None
    """Where files are kept, as an obstore URL such as `file:///srv/parvi`. By default in the data folder."""
    api_key: SecretStr | None = None
    """The owner's key. By default the first start makes one. Giving another replaces it and signs browsers out."""
    workers: int | None = Field(None, ge=2, le=64)
    """How many jobs run at once. One place is kept for imports and small jobs. By default 2 to 4, by the cores."""
    max_upload_mb: int = Field(5120, ge=1)
    """The most that one request may upload, in MiB."""
    allowed_hosts: Annotated[list[str], NoDecode] = []
    """Host names by which the service may be reached, with commas between, besides localhost and IP addresses."""
    cors_origins: Annotated[list[str], NoDecode] = []
    """Web sites whose pages may call the API with a key, such as `https://app.example.com`, with commas between."""
    streets_style_url: HttpUrl = HttpUrl("https://tiles.openfreemap.org/styles/positron")
    """The MapLibre style of the street map. Its tiles, glyphs and sprites must come from the same host."""
    streets_on: bool = False
    """Whether maps show streets before the user asks for them."""

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().resolve()

    @field_validator("allowed_hosts", "cors_origins", mode="before")
    @classmethod
    def _split(cls, hosts: object) -> object:
        return hosts.lower().replace(",", " ").split() if isinstance(hosts, str) else hosts

    @field_validator("cors_origins")
    @classmethod
    def _are_origins(cls, origins: list[str]) -> list[str]:
        for origin in origins:
            if not re.fullmatch(r"https?://[\w.:\[\]-]+/?", origin):
                raise ValueError(
                    f"name each site in full and with no path, as https://app.example.com, unlike {origin}"
                )
        return [origin.rstrip("/") for origin in origins]

    @field_validator("api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        if key is not None and not all("!" <= character <= "~" for character in key.get_secret_value()):
            raise ValueError("a key is made of ASCII letters, digits and punctuation, with no spaces")
        return key

    @property
    def key_file(self) -> Path:
        return self.data_dir / "key"

    @property
    def url_file(self) -> Path:
        """Holds the address of the last `parvi serve`, for the command line and the client."""
        return self.data_dir / "url"

    def owner_key(self) -> str | None:
        if self.api_key:
            return self.api_key.get_secret_value()
        return self.key_file.read_text().strip() if self.key_file.exists() else None

    def local_url(self) -> str:
        return self.url_file.read_text().strip() if self.url_file.exists() else "http://127.0.0.1:8000"


def load_settings(data_dir: Path | None = None) -> Settings:
    try:
        return Settings(data_dir=data_dir) if data_dir else Settings()
    except ValidationError as error:
        faults = (f"PARVI_{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors())
        raise ParviError(" ".join(faults)) from None
