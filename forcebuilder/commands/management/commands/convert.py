from forcebuilder.commands.management.base import FileCommand


class Command(FileCommand):
    help = "Write a list in another form."
    module = "forcebuilder.commands.convert"
