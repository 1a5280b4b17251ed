"""Turn a match into a save and back, with no page around it."""

from pig_core.players import STRATEGIES
from pig_core.rules import VARIANTS
from pig_web.game.catalogue import Catalogue, Defined, Site
from pig_web.saving.format import read, reopen, write


def _catalogue():
    catalogue = Catalogue(Site("Pig", Defined(VARIANTS, STRATEGIES), [], ""))
    catalogue.has_computers = True
    return catalogue


def text_of(match, time=0):
    return write(match, _catalogue(), time).text


def reopened(text):
    return reopen(read(text), _catalogue())
