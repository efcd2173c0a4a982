from django.core.management.base import BaseCommand


class HostingCommand(BaseCommand):
    """Skips Django's checks, which load every view, and keeps its options out of `--help`."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }
