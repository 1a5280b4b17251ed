"""A match as a save and back, with no page around it."""

from pig_core.players import STRATEGIES
from pig_core.rules import VARIANTS
from pig_web.game.catalogue import Catalogue
from pig_web.ports import Defined, Site
from pig_web.saving.format import read, reopen, write
from pig_web.workshop.texts import Texts


def _catalogue():
    return Catalogue(Site(Defined(VARIANTS, STRATEGIES), (), "Pig", [], ""), Texts({}), None)


def text_of(match, time=0):
    return write(match, _catalogue(), time).text


def reopened(text):
    return reopen(read(text), _catalogue())
