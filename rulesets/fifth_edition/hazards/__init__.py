"""The game's hazards, and the actions that answer them."""

from rulesets.fifth_edition.hazards.breath import Breath, Breathe
from rulesets.fifth_edition.hazards.burning import Douse, Ignite
from rulesets.fifth_edition.hazards.contagions import Disease, Ointment
from rulesets.fifth_edition.hazards.exposure import Cold, Deep, Frigid, Heat, Hunger, Thirst
from rulesets.fifth_edition.hazards.falling import Fall
from rulesets.fifth_edition.hazards.poisons import Poison

HAZARDS = (Breath, Ignite, Cold, Heat, Frigid, Deep, Thirst, Hunger, Fall, Poison, Disease)
REMEDIES = (Breathe, Douse, Ointment)
