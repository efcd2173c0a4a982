from forcebuilder.commands.management.base import FileCommand


class Command(FileCommand):
    help = "Price a list."
    module = "forcebuilder.commands.cost"
