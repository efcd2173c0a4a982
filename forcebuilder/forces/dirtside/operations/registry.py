"""The register of Dirtside's operations, and what each is given."""

from forcebuilder.forces import edits
from rules.dirtside.army import Army

Change = edits.Change[Army]


class Edit(edits.Edit[Army]):
    pass


OPERATIONS = edits.Operations(Edit)
operation = OPERATIONS.register
