"""Putting an effect together without its syntax: each part is the form of an ordinary command."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from tracker.commands import effects, parser
from tracker.commands import timed as timer_commands
from tracker.core.errors import Refusal
from tracker.rules.params import Verb
from tracker.rules.ruleset import Ruleset
from tracker.session.preview import Part, Preview
from tracker.state.encounter import Timer
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.forms import blanks
from tracker.ui.dialogs.picker import Choice, Picker, matching
from tracker.ui.host import Host
from tracker.ui.widgets.command_line import TextField

_FIRST = ("hit", "cond", "heal")


def foresee(line: str, ruleset: Ruleset) -> Preview:
    try:
        effects.read(line, ruleset)
    except Refusal as refusal:
        return Preview([Part(str(refusal))], refused=True)
    return Preview([Part("For whoever is affected")])


async def choose(
    parent: Dialog, main: Host, field: TextField, new_form: Callable[..., Any], *, timed: bool
) -> None:
    """Ask for one more command, over the form that has the field. A timer's has targets."""
    encounter = main.rows.encounter

    async def fill_in(verb: type[Verb]) -> None:
        async def add(line: str) -> None:
            if timed:
                timer_commands.check(Timer("\0", 0, then=line), encounter)
            else:
                effects.read(line, encounter.ruleset)
            form.action_close()
            field.put("; ".join(filter(None, [field.value.strip(" ;"), line])))

        blank = blanks.blank(verb, encounter, [])
        offers = {**blank.offers, "of": ["me"], "held-by": ["me"]}
        if not timed:
            blank = replace(blank, without=(*blank.without, "who"), offers=offers)
        form = new_form(main, verb.heading(), [blank], accept="Add")
        form.is_an_effect, form.use = not timed, add
        picker.action_close()
        await parent.app.push_screen(form)

    verbs = sorted(
        filter(
            (timer_commands if timed else effects).is_allowed, parser.offered(encounter.ruleset)
        ),
        key=lambda each: (*_FIRST, each.verb).index(each.verb),
    )
    choices = [Choice(v.heading(), v.verb, partial(fill_in, v), v.paragraphs()[0]) for v in verbs]
    picker = Picker("What does it do?", partial(matching, choices))
    await parent.app.push_screen(picker)
