from forcebuilder.settings import *  # noqa: F403
from forcebuilder.settings import INSTALLED_APPS

INSTALLED_APPS += ["benchmarks.floor"]
ROOT_URLCONF = "benchmarks.floor.urls"
