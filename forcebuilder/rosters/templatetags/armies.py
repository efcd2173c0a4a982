"""What the read-only listing of an army needs beyond its prices."""

from django import template

from forcebuilder.rosters.dirtside.cards import RecordCard, record_cards
from forcebuilder.rosters.options import Options
from rules.dirtside import description
from rules.dirtside.army_costing import CostedDesign
from rules.dirtside.record import outline

register = template.Library()
register.filter(outline)
register.filter(description.designs_shown)
register.filter(description.formation_title)
register.filter(description.strength)
register.filter(description.tier_totals)


@register.filter
def cards_with_working(design: CostedDesign) -> list[RecordCard]:
    return record_cards(design, Options(working=True))
